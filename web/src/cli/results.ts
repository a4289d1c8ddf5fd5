// Results as lines of text.

import type { Flip, Note, Range, Report, Result, Stage, Step, Trace } from '../engine/index.ts'
import { outcomes } from '../ui/outcomes.ts'
import { excerpt } from './excerpt.ts'
import { type Input, place } from './input.ts'
import {
  hanging,
  indent,
  inert,
  type Line,
  paragraphs,
  prose,
  type Style,
  sentence,
  styled,
  verbatim,
} from './terminal.ts'

export type Explained = Result & { flips?: Flip[] }

const toneStyles = {
  selected: 'blue',
  'left-out': 'reset',
  undelivered: 'cyan',
  'set-aside': 'yellow',
  undecided: 'magenta',
} as const satisfies Record<string, Style>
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
const verdictMarks = { yes: '✓', no: '✗', unknown: '?', error: '!', 'not-run': '·' } as const

export const nameOf = ({ policy, rule }: Pick<Result, 'policy' | 'rule'>) => [policy, rule].filter(Boolean).join(' / ')

const toneOf = ({ outcome }: Pick<Result, 'outcome'>): Style => [toneStyles[outcomes[outcome].tone], 'bold']

function placed(input: Input, text: string, at?: Range): string {
  const where = place(input, at)
  return where ? `${sentence(text)} ${styled('dim', `(${where})`)}` : sentence(text)
}

/** Each request, with its results under it. */
export function describeResults(input: Input, report: Report, results: Explained[], everyCheck: boolean): Line[] {
  return paragraphs(
    ...results.flatMap((result, position) => [
      result.request === results[position - 1]?.request ? [] : [describeRequest(input, report, result.request)],
      indent(describeResult(input, result, everyCheck)),
    ]),
  )
}

function describeRequest(input: Input, report: Report, index: number): Line {
  const { title = '', username, background, at } = report.requests[index] ?? {}
  const who = username && !background ? ` by ${inert(username)}` : ''
  return hanging(`${styled('bold', title)}${who}${placed(input, '', at)}`)
}

function describeResult(input: Input, result: Explained, everyCheck: boolean): Line[] {
  const { trace, summary, at, flips = [] } = result
  const tone = toneOf(result)
  const heading = prose(`${styled('bold', nameOf(result))}: ${styled(tone, result.outcome)}`)
  const reason = prose(placed(input, summary, at))
  if (!trace) return [heading, ...indent([reason])]
  const details = paragraphs(
    [prose(trace.stages.map((stage) => describeStage(stage, tone)).join(styled('dim', ' ─ ')))],
    [reason, ...excerpt(input, at, tone)],
    describeConsequences(input, trace),
    flips.map((flip) => prose(`${sentence(flip.title)}.`, `${styled(toneOf(flip), '→')} `)),
    everyCheck ? trace.stages.flatMap((stage) => describeChecks(input, stage)) : [],
  )
  return [heading, ...indent(details)]
}

function describeStage({ label, state, deciding }: Stage, tone: Style): string {
  const text = `${label} ${stageMarks[state]}`
  if (deciding) return styled(tone, text)
  return state === 'empty' || state === 'not-reached' ? styled('dim', text) : text
}

function describeConsequences(input: Input, trace: Trace): Line[] {
  const { wouldBe, wouldBeSummary = '', assumptions = [], recorded, enforcement, notes = [] } = trace
  const ifInstalled = `Had the policy installed, the outcome would be ${wouldBe}. ${wouldBeSummary}`
  return [
    prose(sentence(recorded)),
    ...(wouldBe ? [prose(sentence(ifInstalled))] : []),
    ...(enforcement ? describeNote(input, '', enforcement) : []),
    ...assumptions.flatMap((note) => describeNote(input, `${styled('yellow', 'Assumed:')} `, note)),
    ...notes.flatMap((note) => describeNote(input, `${styled('bold', 'Note:')} `, note)),
  ]
}

function describeNote(input: Input, label: string, { text, at, snippet, command }: Note): Line[] {
  const toCopy = [snippet, command && `$ ${command}`].flatMap((block) => block?.trimEnd().split('\n') ?? [])
  return [hanging(label + placed(input, text, at)), ...indent(indent(toCopy.map(inert).map(verbatim)))]
}

function describeChecks(input: Input, { label, step }: Stage): Line[] {
  return step ? [prose(styled('bold', label)), ...indent(describeStep(input, step))] : []
}

function describeStep(input: Input, { verdict, text, want, got, children = [] }: Step): Line[] {
  const line = prose(placed(input, text, want?.at ?? got?.at), `${verdictMarks[verdict]} `)
  return [line, ...indent(children.flatMap((child) => describeStep(input, child)))]
}

/** Why a text is not an outcome, or nothing if it is one. */
export function notAnOutcome(text: string): string | undefined {
  if (Object.hasOwn(outcomes, text)) return undefined
  return `\`${text}\` is not an outcome. Use one of: ${Object.keys(outcomes).join(', ')}.`
}
