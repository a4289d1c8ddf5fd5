import type { Report, Result } from '../engine/index.ts'
import { count } from '../ui/count.ts'
import { outcomes } from '../ui/outcomes.ts'
import { spans } from '../ui/spans.ts'

const mostResults = 8

/** Verdict, reason and link, for an issue or a chat. */
export function markdownSummary(report: Report, link: string, redacted = false): string {
  const results = report.results.filter(({ secondary }) => !secondary)
  const lines = results.slice(0, mostResults).map((result) => verdict(report, result))
  if (results.length > mostResults) lines.push(`…and ${count(results.length - mostResults, 'more result')}.`)
  const problem = report.problems.find(({ severity }) => severity === 'error')
  if (lines.length === 0 && problem) lines.push(`**No answer:** ${sentence(problem.message)}`)
  const body = lines.length > 1 ? [lines.map((line) => `- ${line}`).join('\n')] : lines
  const destination = link.replace(/[()]/g, (char) => `%${char.charCodeAt(0).toString(16)}`)
  const caveat = redacted ? ['Secrets were replaced with placeholders before this was worked out.'] : []
  return [...body, ...caveat, `[See why in whymatch](${destination}) (${report.target})`].join('\n\n')
}

function verdict(report: Report, { policy, rule, request, outcome, summary, trace }: Result): string {
  const name = code(rule ? `${policy} / ${rule}` : policy)
  // A verdict that rests on a default must say so wherever it is quoted.
  const reason = [summary, ...(trace?.assumptions ?? []).map(({ text }) => text)].map(sentence).join(' ')
  return `**${outcomes[outcome].label}:** ${name} for ${code(report.requests[request]?.title ?? '')}. ${reason}`
}

function sentence(text: string): string {
  return spans(text)
    .map((span) =>
      span.code ? code(span.text) : span.text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>&~|$@#!]/g, '\\$&'),
    )
    .join('')
}

function code(text: string): string {
  let fence = '`'
  while (text.includes(fence)) fence += '`'
  const padding = fence.length > 1 ? ' ' : ''
  return fence + padding + text.replace(/[\r\n]+/g, ' ') + padding + fence
}
