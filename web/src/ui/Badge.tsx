import { Icon } from './Icon.tsx'
import type { Look } from './look.ts'

export interface BadgeOptions {
  /** `icon` keeps the word for screen readers only: for a grid that has a legend. */
  size?: 'normal' | 'large' | 'icon' | undefined
  /** False inside an element that has a tooltip of its own. */
  explained?: boolean | undefined
}

export function Badge({ look, size = 'normal', explained = size !== 'icon' }: BadgeOptions & { look: Look }) {
  return (
    <span class={`badge badge-${size}`} data-tone={look.tone} title={explained ? look.meaning : undefined}>
      <Icon name={look.icon} />
      <span class={size === 'icon' ? 'visually-hidden' : undefined}>{look.label}</span>
    </span>
  )
}
