import type { Result, Step } from '../engine/index.ts'

/** A field of the object, beside what a rule's body asks of it. */
export interface Finding {
  path: string
  step: Step
  /** It starts another way to satisfy the rule, so the findings before it need not be mended too. */
  isAlternative?: boolean
}

function findingsUnder(step: Step): Finding[] {
  const groups = (step.children ?? [])
    .filter((child) => child.decisive)
    .map(findingsUnder)
    .filter((group) => group.length > 0)
  if (groups.length === 0) return step.path ? [{ path: step.path, step }] : []
  const offersChoice = step.isOr && step.verdict === 'no'
  return groups.flatMap((group, position) =>
    group.map((finding, place) =>
      offersChoice && position > 0 && place === 0 ? { ...finding, isAlternative: true } : finding,
    ),
  )
}

/** The places at which the object fails a rule's body. */
export function findingsOf({ status, trace }: Result): Finding[] {
  const body = trace?.stages.find(({ name }) => name === 'body')?.step
  return body && status === 'fail' ? findingsUnder(body) : []
}
