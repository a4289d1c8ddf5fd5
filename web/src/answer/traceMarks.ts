import type { Mark } from '../editor/marks.ts'
import type { Range, Result, Stage, Step } from '../engine/index.ts'

/** Where the two sides of a check are written, the policy's first. */
export function placesOf(step: Step): Range[] {
  return [step.want?.at, step.got?.at].filter((at) => at !== undefined)
}

/** It stopped the request, or it is a body that went wrong. */
export function isCause({ name, state, deciding }: Stage): boolean {
  return deciding === true || (name === 'body' && (state === 'failed' || state === 'error'))
}

function encloses(outer: Range, inner: Range): boolean {
  const startsBefore = (outer.line - inner.line || outer.column - inner.column) <= 0
  const endsAfter = (outer.endLine - inner.endLine || outer.endColumn - inner.endColumn) >= 0
  return outer.source === inner.source && startsBefore && endsAfter
}

/** The parts of a body that were passed over, where that is a reason why it holds. */
function uncheckedParts(step: Step): Step[] {
  if (step.verdict === 'not-run') return [step]
  return (step.children ?? []).filter((child) => child.decisive).flatMap(uncheckedParts)
}

/** A check is marked where it is written, unless a part of it that decided is marked more tightly. */
function stepMarks(step: Step, deciding: boolean): Mark[] {
  const ofParts = (step.children ?? []).flatMap((child) => stepMarks(child, deciding && child.decisive === true))
  // Under `deny`, a cross on a condition that is false would read as a violation.
  const inner = step.kind === 'deny' ? ofParts.filter(({ verdict }) => verdict !== 'no') : ofParts
  if (step.group && inner.length > 0) return inner
  const isNarrowed = (at: Range) => inner.some((mark) => mark.deciding && encloses(at, mark.at))
  return [
    ...placesOf(step).map((at) => ({ at, verdict: step.verdict, deciding, tinted: deciding && !isNarrowed(at) })),
    ...inner,
  ]
}

/**
 * Every check's two sides. What decided is the reasons of the stage that stopped the request, or else what a body has
 * passed over, or else what selects the request.
 */
export function traceMarks(result: Result): Mark[] {
  const stages = result.trace?.stages ?? []
  const body = stages.find(({ name }) => name === 'body')?.step
  const stopped = stages.some(isCause)
  const unchecked = body && !stopped ? uncheckedParts(body).flatMap((step) => stepMarks(step, true)) : []
  // A webhook that lets a request through says nothing of the line it was built from, which may well not match.
  const telling = stages.filter(({ name, state }) => state !== 'passed' || (name !== 'sent' && name !== 'filters'))
  const showsSelection = !stopped && unchecked.length === 0
  const selects = ({ name, step }: Stage) => showsSelection && name !== 'body' && step?.verdict === 'yes'
  const marks = telling.flatMap((stage) => (stage.step ? stepMarks(stage.step, isCause(stage) || selects(stage)) : []))
  return [...unchecked, ...marks]
}
