// Results as lines of text.

import { findingsOf, statusReason } from '../answer/findings.ts'
import { stripStages } from '../answer/stripStages.ts'
import type { Flip, Note, Report, Result, Stage, Status, Step, Trace } from '../engine/index.ts'
import { outcomes } from '../ui/outcomes.ts'
import { statuses } from '../ui/statuses.ts'
import { excerpt } from './excerpt.ts'
import { describeFinding } from './findings.ts'
import type { Input } from './input.ts'
import { describeNote, placed } from './notes.ts'
import { hanging, indent, inert, type Line, paragraphs, prose, type Style, sentence, styled } from './terminal.ts'
import { styleOf, verdictMarks } from './tones.ts'
import { describeWay } from './way.ts'

export type Explained = Result & { flips?: Flip[]; statusFlips?: Flip[] }

const stageMarks = {
  passed: '✓',
  stopped: '■',
  failed: '✗',
  skipped: '»',
  unknown: '?',
  error: '!',
  empty: '–',
  'not-reached': '·',
} as const

export const nameOf = ({ policy, rule }: Pick<Result, 'policy' | 'rule'>) => [policy, rule].filter(Boolean).join(' / ')

const toneOf = ({ outcome }: Pick<Result, 'outcome'>): Style => styleOf(outcomes[outcome])

/** Each request, with its way and its results under it. */
export function describeResults(input: Input, report: Report, results: Explained[], everyCheck: boolean): Line[] {
  return paragraphs(
    ...results.flatMap((result, position) => [
      result.request === results[position - 1]?.request
        ? []
        : describeRequest(input, report, result.request, everyCheck),
      indent(describeResult(input, result, everyCheck)),
    ]),
  )
}

function describeRequest(input: Input, report: Report, index: number, everyCheck: boolean): Line[] {
  const { title = '', username, background, at } = report.requests[index] ?? {}
  const who = username && !background ? ` by ${inert(username)}` : ''
  const heading = hanging(`${styled('bold', title)}${who}${placed(input, '', at)}`)
  return [heading, ...indent(describeWay(input, report, index, everyCheck))]
}

function describeResult(input: Input, result: Explained, everyCheck: boolean): Line[] {
  const { trace, summary, at, status, statusAt, flips = [], statusFlips = [] } = result
  const tone = toneOf(result)
  const statusTone = status ? styleOf(statuses[status]) : tone
  const verdicts = [styled(tone, result.outcome), ...(status ? [styled(statusTone, statusWord(status))] : [])]
  const heading = prose(`${styled('bold', nameOf(result))}: ${verdicts.join(' · ')}`)
  const reason = prose(placed(input, summary, at))
  const findings = findingsOf(result)
  const statusSummary = statusReason(result, findings)
  const whyStatus = statusSummary ? [prose(placed(input, statusSummary, statusAt))] : []
  if (!trace) return [heading, ...indent([reason, ...whyStatus])]
  const strip = stripStages(trace.stages).map((stage) =>
    describeStage(stage, stage.name === 'body' ? statusTone : tone),
  )
  const needsExcerpt = (status === 'fail' || status === 'error') && findings.length === 0
  const details = paragraphs(
    [prose(strip.join(styled('dim', ' ─ ')))],
    [reason, ...excerpt(input, at, tone)],
    [
      ...whyStatus,
      ...(needsExcerpt ? excerpt(input, statusAt, statusTone) : []),
      ...indent(findings.flatMap((finding) => describeFinding(input, finding))),
    ],
    describeConsequences(input, trace),
    [...statusFlips, ...flips].map(describeFlip),
    everyCheck ? trace.stages.flatMap((stage) => describeChecks(input, stage)) : [],
  )
  return [heading, ...indent(details)]
}

const describeFlip = (flip: Flip) => prose(`${sentence(flip.title)}.`, `${styled(toneOf(flip), '→')} `)

/** Alone, these two words would not say what they are about. */
const statusWord = (status: Status) => (status === 'unknown' || status === 'none' ? `status ${status}` : status)

function describeStage({ name, label, state, deciding }: Stage, tone: Style): string {
  const text = `${label} ${stageMarks[state]}`
  if (deciding || name === 'body') return styled(tone, text)
  return state === 'empty' || state === 'not-reached' ? styled('dim', text) : text
}

function describeConsequences(input: Input, trace: Trace): Line[] {
  const { wouldBe, wouldBeSummary = '', assumptions = [], recorded, enforcement, origins = [], notes = [] } = trace
  const ifInstalled = `Had the policy installed, the outcome would be ${wouldBe}. ${wouldBeSummary}`
  return [
    prose(sentence(recorded)),
    ...(wouldBe ? [prose(sentence(ifInstalled))] : []),
    ...(enforcement ? describeNote(input, '', enforcement) : []),
    ...origins.flatMap((note) => describeOrigin(input, note)),
    ...assumptions.flatMap((note) => describeNote(input, `${styled('yellow', 'Assumed:')} `, note)),
    ...notes.flatMap((note) => describeNote(input, `${styled('bold', 'Note:')} `, note)),
  ]
}

/** A sentence about a mutation names its file and line by itself. */
function describeOrigin(input: Input, note: Note): Line[] {
  const at = note.at?.source === 'policy' ? undefined : note.at
  return describeNote(input, `${styled('bold', 'Origin:')} `, { ...note, at })
}

function describeChecks(input: Input, { label, step }: Stage): Line[] {
  return step ? [prose(styled('bold', label)), ...indent(describeStep(input, step))] : []
}

function describeStep(input: Input, { verdict, text, want, got, children = [] }: Step): Line[] {
  const line = prose(placed(input, text, want?.at ?? got?.at), `${verdictMarks[verdict]} `)
  return [line, ...indent(children.flatMap((child) => describeStep(input, child)))]
}
