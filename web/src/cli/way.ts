// A request's way and its decision, as lines of text.

import { decidersOf } from '../answer/way/deciders.ts'
import { diffSigns } from '../answer/way/diffSigns.ts'
import { kubectlOutput } from '../answer/way/kubectl.ts'
import { mainStops } from '../answer/way/mainStops.ts'
import type { Admission, Afterward, DiffLine, Report, Stop } from '../engine/index.ts'
import { decisions } from '../ui/statuses.ts'
import type { Input } from './input.ts'
import { describeNote, placed } from './notes.ts'
import { hanging, indent, inert, type Line, paragraphs, prose, sentence, styled, verbatim } from './terminal.ts'
import { styleOf } from './tones.ts'

/** The API server's diffs are long and much the same each time, so they are printed only with every check. */
export function describeWay(input: Input, report: Report, request: number, everyCheck: boolean): Line[] {
  const admission = report.admissions[request]
  if (!admission) return []
  const { way = [], afterwards = [], summary, notes = [] } = admission
  const legs = [...mainStops(way).map(nameStop), ...describeEnd(report, request, admission), ...nameWritten(afterwards)]
  const changes = way.filter(({ by, diff }) => diff && (everyCheck || by.kind === 'mutation'))
  const isPlain = admission.decision === 'allowed' && !everyCheck
  return paragraphs(
    [
      ...(legs.length > 0 ? [hanging(legs.join(styled('dim', ' ─► ')))] : []),
      ...(summary && !isPlain ? [prose(sentence(summary))] : []),
      ...notes.flatMap((note) => describeNote(input, `${styled('bold', 'Note:')} `, note)),
    ],
    ...changes.map((stop) => describeChange(input, stop)),
    describeOutput(admission),
    ...afterwards.map((object) => describeWritten(input, object)),
  )
}

function nameStop({ by, summary, again, dropped }: Stop): string {
  const remarks = [...(again ? ['second round'] : []), ...(dropped ? ['dropped'] : [])]
  return `${inert(by.name)} ${styled('dim', summary)}${remarks.length > 0 ? ` (${remarks.join(', ')})` : ''}`
}

function describeEnd(report: Report, request: number, admission: Admission): string[] {
  const { decision } = admission
  if (!decision) return []
  const style = styleOf(decisions[decision])
  const mark = styled(style, decision === 'denied' ? '✗' : '?')
  const deciders = decidersOf(report, request, admission).map(({ name }) => `${inert(name)} ${mark}`)
  const word = styled(style, decisions[decision].label.toLowerCase())
  return deciders.length > 0 ? [deciders.join(', '), word] : [word]
}

function describeChange(input: Input, stop: Stop): Line[] {
  return [hanging(nameStop(stop) + placed(input, '', stop.by.at)), ...indent((stop.diff ?? []).map(describeDiffLine))]
}

function nameWritten([first, ...others]: Afterward[]): string[] {
  if (!first) return []
  const rest = others.length > 0 ? `, and ${others.length} more` : ''
  return [`${inert(first.title)} ${styled('dim', first.summary + rest)}`]
}

function describeWritten(input: Input, { title, summary, by, diff = [] }: Afterward): Line[] {
  const heading = `Afterwards, by ${inert(by.name)}: ${inert(title)} ${styled('dim', summary)}`
  return [hanging(heading + placed(input, '', by.at)), ...indent(diff.map(describeDiffLine))]
}

function describeDiffLine({ mark, text }: DiffLine): Line {
  const line = `${diffSigns[mark]} ${text}`
  return verbatim(mark === 'added' ? styled('cyan', line) : styled('dim', line))
}

function describeOutput(admission: Admission): Line[] {
  const lines = kubectlOutput(admission)
    .split('\n')
    .filter((line) => line.trim())
  return lines.length > 0 ? [prose('kubectl prints:'), ...indent(lines.map(inert).map(verbatim))] : []
}
