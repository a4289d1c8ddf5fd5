import { Icon } from './Icon.tsx'
import { type OutcomeName, outcomes } from './outcomes.ts'

interface OutcomeBadgeProps {
  outcome: OutcomeName
  /** `icon` keeps the word for screen readers only: for a grid that has a legend. */
  size?: 'normal' | 'large' | 'icon'
  /** False inside an element that has a tooltip of its own. */
  explained?: boolean
}

export function OutcomeBadge({ outcome, size = 'normal', explained = size !== 'icon' }: OutcomeBadgeProps) {
  const { label, tone, icon, meaning } = outcomes[outcome]
  return (
    <span class={`badge badge-${size}`} data-tone={tone} title={explained ? meaning : undefined}>
      <Icon name={icon} />
      <span class={size === 'icon' ? 'visually-hidden' : undefined}>{label}</span>
    </span>
  )
}
