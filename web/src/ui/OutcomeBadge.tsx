import type { Status } from '../engine/index.ts'
import { Badge, type BadgeOptions } from './Badge.tsx'
import { type OutcomeName, outcomes } from './outcomes.ts'
import { statuses } from './statuses.ts'

interface OutcomeBadgeProps extends BadgeOptions {
  outcome: OutcomeName
  status?: Status | undefined
}

/** An outcome, joined by its status if it has one. */
export function OutcomeBadge({ outcome, status, ...options }: OutcomeBadgeProps) {
  const badge = <Badge look={outcomes[outcome]} {...options} />
  if (!status) return badge
  return (
    <span class="badge-pair">
      {badge} <Badge look={statuses[status]} {...options} />
    </span>
  )
}
