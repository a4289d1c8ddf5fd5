import { type Finding, findingsOf, statusReason } from '../answer/findings.ts'
import { diffSigns } from '../answer/way/diffSigns.ts'
import type { Afterward, Report, Result, Value } from '../engine/index.ts'
import { answerLabel } from '../ui/answerLabel.ts'
import { count } from '../ui/count.ts'
import { spans } from '../ui/spans.ts'

const mostResults = 8
const mostFindings = 5
const mostWritten = 3

/** Verdict, reason and link, for an issue or a chat. */
export function markdownSummary(report: Report, link: string, redacted = false): string {
  const results = report.results.filter(({ secondary }) => !secondary)
  const shown = results.slice(0, mostResults)
  const lines = shown.map((result) => [verdict(report, result), ...describeFindings(result)].join('\n'))
  if (results.length > mostResults) lines.push(`…and ${count(results.length - mostResults, 'more result')}.`)
  const problem = report.problems.find(({ severity }) => severity === 'error')
  if (lines.length === 0 && problem) lines.push(`**No answer:** ${sentence(problem.message)}`)
  const body = lines.length > 1 ? [lines.map((line) => `- ${line.replaceAll('\n', '\n  ')}`).join('\n')] : lines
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
  const { policy, rule, request, summary, trace } = result
  const statusSummary = statusReason(result, findingsOf(result))
  const name = code(rule ? `${policy} / ${rule}` : policy)
  // A verdict that rests on a default must say so wherever it is quoted.
  const assumed = (trace?.assumptions ?? []).map(({ text }) => text)
  const reasons = [summary, ...assumed, ...(statusSummary ? [statusSummary] : [])]
  return `**${answerLabel(result)}:** ${name} for ${titleOf(report, request)}. ${reasons.map(sentence).join(' ')}`
}

function describeFindings(result: Result): string[] {
  const findings = findingsOf(result)
  const lines = findings.slice(0, mostFindings).map(describeFinding)
  if (findings.length > mostFindings) lines.push(`…and ${count(findings.length - mostFindings, 'more place')}.`)
  return lines.map((line) => `- ${line}`)
}

function describeFinding({ step: { path, text, want, got }, isAlternative }: Finding): string {
  const or = isAlternative ? 'or ' : ''
  if (!path) return or + sentence(text)
  const side = (value?: Value) => (value?.isAbsent ? 'nothing' : code(value?.text || '""'))
  return `${or}${code(path)}: the policy asks ${side(want)}, the object has ${side(got)}`
}

function describeWritten(objects: Afterward[]): string[] {
  const paragraphs = objects.slice(0, mostWritten).flatMap(({ title, summary, by, diff }) => {
    const heading = `**Afterwards**, by ${code(by.name)}: ${code(title)}, ${sentence(summary)}.`
    const lines = diff?.map(({ mark, text }) => `${diffSigns[mark]} ${text}`)
    return lines ? [heading, fenced('diff', lines.join('\n'))] : [heading]
  })
  if (objects.length > mostWritten) paragraphs.push(`…and ${count(objects.length - mostWritten, 'more object')}.`)
  return paragraphs
}

/** A paragraph for each request of these results. An order that is arbitrary is said too, like an assumption. */
function describeDecisions(report: Report, results: Result[]): string[] {
  const requests = [...new Set(results.map(({ request }) => request))]
  return requests.flatMap((request) => {
    const { decision, summary = '', notes = [], afterwards = [] } = report.admissions[request] ?? {}
    if (!decision) return describeWritten(afterwards)
    const reasons = [summary, ...notes.map(({ text }) => text)]
    const decided = `**Decision** on ${titleOf(report, request)}. ${reasons.map(sentence).join(' ')}`
    return [decided, ...describeWritten(afterwards)]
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

function fenceFor(text: string, shortest: string): string {
  let fence = shortest
  while (text.includes(fence)) fence += '`'
  return fence
}

function fenced(language: string, text: string): string {
  const fence = fenceFor(text, '```')
  return `${fence}${language}\n${text}\n${fence}`
}

function code(text: string): string {
  const fence = fenceFor(text, '`')
  const padding = fence.length > 1 ? ' ' : ''
  return fence + padding + text.replace(/[\r\n]+/g, ' ') + padding + fence
}
