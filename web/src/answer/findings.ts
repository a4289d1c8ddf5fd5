import type { Result, Step } from '../engine/index.ts'
import { count } from '../ui/count.ts'
import { statuses } from '../ui/statuses.ts'

/** A place at which the object fails a rule's body, or an image that it looks at. With a `path`, its step has two sides to compare. */
export interface Finding {
  step: Step
  /** It starts another way to satisfy the rule, so the findings before it need not be mended too. */
  isAlternative?: boolean
}

const isRest = ({ kind }: Step) => kind === 'omitted'

const failingParts = ({ children = [] }: Step) =>
  children.filter((child) => child.decisive && (child.verdict === 'no' || isRest(child)))

const hasPathBelow = (step: Step): boolean => failingParts(step).some((part) => part.path || hasPathBelow(part))

/** A step that has a reason of its own is told whole, unless its parts lead to fields. */
const findingsOfStep = (step: Step): Finding[] => (step.group || hasPathBelow(step) ? findingsAmong(step) : [{ step }])

function findingsAmong(step: Step): Finding[] {
  const parts = failingParts(step)
  if (parts.length === 0) return [{ step }]
  return parts.flatMap((part, position) => {
    const [first, ...others] = findingsOfStep(part)
    if (!first) return []
    return [step.isOr && position > 0 ? { ...first, isAlternative: true } : first, ...others]
  })
}

/** Every failing place of a result, or else every image. There is none if the result's own sentence says as much. */
export function findingsOf({ status, trace }: Result): Finding[] {
  const body = trace?.stages.find(({ name }) => name === 'body')?.step
  const images = (body?.children ?? []).filter((step) => step.kind === 'image').map((step) => ({ step }))
  const findings = body && status === 'fail' ? findingsAmong(body) : images
  return findings.length > 1 || findings[0]?.step.path ? findings : []
}

/** What stands above the findings. A sentence that names several of them would say it all twice. */
export function statusReason({ status, statusSummary }: Result, findings: readonly Finding[]): string | undefined {
  if (!status || findings.length < 2) return statusSummary
  if (status !== 'fail') return statuses[status].meaning
  if (findings.some(({ isAlternative }) => isAlternative)) return 'It fails, because no alternative fits:'
  const places = findings.filter(({ step }) => !isRest(step)).length
  return `It fails at ${count(places, 'place')}${places < findings.length ? ' or more' : ''}:`
}
