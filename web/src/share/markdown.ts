import type { Report, Result } from '../engine/index.ts'
import { answerLabel } from '../ui/answerLabel.ts'
import { count } from '../ui/count.ts'
import { spans } from '../ui/spans.ts'

const mostResults = 8

/** Verdict, reason and link, for an issue or a chat. */
export function markdownSummary(report: Report, link: string, redacted = false): string {
  const results = report.results.filter(({ secondary }) => !secondary)
  const shown = results.slice(0, mostResults)
  const lines = shown.map((result) => verdict(report, result))
  if (results.length > mostResults) lines.push(`…and ${count(results.length - mostResults, 'more result')}.`)
  const problem = report.problems.find(({ severity }) => severity === 'error')
  if (lines.length === 0 && problem) lines.push(`**No answer:** ${sentence(problem.message)}`)
  const body = lines.length > 1 ? [lines.map((line) => `- ${line}`).join('\n')] : lines
  const destination = link.replace(/[()]/g, (char) => `%${char.charCodeAt(0).toString(16)}`)
  const caveat = redacted ? ['Secrets were replaced with placeholders before this was worked out.'] : []
  return [
    ...body,
    ...describeDecisions(report, shown),
    ...caveat,
    `[See why in whymatch](${destination}) (${report.target})`,
  ].join('\n\n')
}

function verdict(report: Report, result: Result): string {
  const { policy, rule, request, summary, statusSummary, trace } = result
  const name = code(rule ? `${policy} / ${rule}` : policy)
  // A verdict that rests on a default must say so wherever it is quoted.
  const assumed = (trace?.assumptions ?? []).map(({ text }) => text)
  const reasons = [summary, ...(statusSummary ? [statusSummary] : []), ...assumed]
  return `**${answerLabel(result)}:** ${name} for ${titleOf(report, request)}. ${reasons.map(sentence).join(' ')}`
}

/** A paragraph for each request of these results. An order that is arbitrary is said too, like an assumption. */
function describeDecisions(report: Report, results: Result[]): string[] {
  const requests = [...new Set(results.map(({ request }) => request))]
  return requests.flatMap((request) => {
    const { decision, summary = '', notes = [] } = report.admissions[request] ?? {}
    if (!decision) return []
    const reasons = [summary, ...notes.map(({ text }) => text)]
    return `**Decision** on ${titleOf(report, request)}. ${reasons.map(sentence).join(' ')}`
  })
}

const titleOf = (report: Report, request: number) => code(report.requests[request]?.title ?? '')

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
