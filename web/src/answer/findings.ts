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

/** A rest that is neither counted nor known to hold may fail too. */
function mayFail(step: Step): boolean {
  if (isRest(step)) return step.decisive || (!step.count && step.verdict !== 'yes')
  return step.decisive === true && step.verdict === 'no'
}

const hasPath = ({ step }: Finding) => step.path !== undefined

function findingsAmong(step: Step): Finding[] {
  const parts = (step.children ?? []).filter(mayFail)
  if (parts.every(isRest)) return [{ step }]
  return parts.flatMap((part, position) => {
    const [first, ...others] = findingsIn(part)
    if (!first) return []
    return [step.isOr && position > 0 ? { ...first, isAlternative: true } : first, ...others]
  })
}

/** A step is told by its parts if they are fields or several places, and else whole. */
function findingsIn(step: Step): Finding[] {
  const parts = findingsAmong(step)
  const isOnePlace = parts.length === 1 || step.isOr || step.kind === 'choice'
  if (parts.some(hasPath) || !isOnePlace) return parts
  if (!step.group) return [{ step }]
  const reasons = parts.map((part) => part.step)
  return [{ step: { ...step, ...reasons.at(-1), text: reasons.map(({ text }) => text).join('; ') } }]
}

/** Every failing place of a result, or else every image. There is none if the result's own sentence says as much. */
export function findingsOf({ status, trace }: Result): Finding[] {
  const body = trace?.stages.find(({ name }) => name === 'body')?.step
  const images = (body?.children ?? []).filter((step) => step.kind === 'image').map((step) => ({ step }))
  const findings = body && status === 'fail' ? findingsAmong(body) : images
  return findings.length > 1 || findings.some(hasPath) ? findings : []
}

/** What stands above the findings. A sentence that names several of them would say it all twice. */
export function statusReason({ status, statusSummary }: Result, findings: readonly Finding[]): string | undefined {
  if (!status || findings.length < 2) return statusSummary
  if (status !== 'fail') return statuses[status].meaning
  if (findings.some(({ isAlternative }) => isAlternative)) return 'It fails, because no alternative fits:'
  const places = findings.filter(({ step }) => !isRest(step)).length
  return `It fails at ${count(places, 'place')}${places < findings.length ? ' or more' : ''}:`
}

/** The fields that every path starts with, such as "spec.template.spec.", if they are worth saying only once. */
export function sharedStart(findings: readonly Finding[]): string {
  const paths = findings.flatMap(({ step }) => step.path ?? [])
  const fields = paths[0]?.match(/\w+\./gy) ?? []
  const starts = fields.map((_, last) => fields.slice(0, last + 1).join(''))
  const worthwhile = paths.length > 1 ? starts.slice(1) : starts.slice(2)
  return worthwhile.findLast((start) => paths.every((path) => path.startsWith(start))) ?? ''
}
