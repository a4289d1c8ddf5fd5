import { Badge, decisions, OutcomeBadge, outcomes, statuses } from '../../ui/index.ts'
import type { Case, Mark } from '../model.ts'

/** What a request gets now, in the respect that its case asks about. */
export function MarkBadge({ wanted: { want }, mark: { result, decision } }: { wanted: Case; mark: Mark }) {
  if (!result) return null
  if (want.outcome || result.outcome === 'invalid-policy') return <OutcomeBadge outcome={result.outcome} />
  if (want.decision && decision) return <Badge look={decisions[decision]} />
  // A mutation passes whatever it writes, so its status would seem to contradict the mark.
  if (!want.status) return null
  return <Badge look={result.status ? statuses[result.status] : outcomes[result.outcome]} />
}
