import { Badge, decisions, outcomes, statuses } from '../../ui/index.ts'
import type { Case, Mark } from '../model.ts'

/** What a request gets now, in the respect that its case asks about. Of several, that is the first that is amiss. */
export function MarkBadge({ wanted: { want }, mark: { met, result, decision } }: { wanted: Case; mark: Mark }) {
  if (!result) return null
  const outcome = outcomes[result.outcome]
  if (result.outcome === 'invalid-policy') return <Badge look={outcome} />
  // Only what is asked: a mutation passes whatever it writes, so its status would seem to contradict the mark.
  const respects = [
    { wanted: want.outcome, got: result.outcome, look: outcome },
    { wanted: want.decision, got: decision, look: decision && decisions[decision] },
    { wanted: want.status, got: result.status, look: result.status ? statuses[result.status] : outcome },
  ].filter(({ wanted }) => wanted)
  const amiss = met ? undefined : respects.find(({ wanted, got }) => wanted !== got)
  const look = (amiss ?? respects[0])?.look
  return look ? <Badge look={look} /> : null
}
