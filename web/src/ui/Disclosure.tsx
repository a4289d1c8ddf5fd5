import type { ComponentChildren } from 'preact'
import { useState } from 'preact/hooks'
import { Icon } from './Icon.tsx'

interface DisclosureProps {
  summary: ComponentChildren
  /** With `onToggle`, the caller keeps the state. Alone, it is only the first state. */
  open?: boolean
  onToggle?: (open: boolean) => void
  children: ComponentChildren
}

/** Folded content, which is only rendered while it is open. */
export function Disclosure({ summary, open = false, onToggle, children }: DisclosureProps) {
  const [ownOpen, setOwnOpen] = useState(open)
  const isOpen = onToggle ? open : ownOpen
  return (
    <div class="disclosure">
      <button
        type="button"
        class="disclosure-summary"
        aria-expanded={isOpen}
        onClick={() => (onToggle ?? setOwnOpen)(!isOpen)}
      >
        <Icon name="chevron" />
        <span>{summary}</span>
      </button>
      {isOpen && <div class="disclosure-body">{children}</div>}
    </div>
  )
}
