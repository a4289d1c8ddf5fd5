import type { ComponentChildren } from 'preact'
import { IconButton } from './Button.tsx'
import { Icon } from './Icon.tsx'

export const severityIcons = { error: 'bang', warning: 'warning', info: 'info' } as const

interface NoticeProps {
  severity?: keyof typeof severityIcons
  /** Buttons, shown after the text. */
  actions?: ComponentChildren
  onDismiss?: () => void
  children: ComponentChildren
}

export function Notice({ severity = 'info', actions, onDismiss, children }: NoticeProps) {
  return (
    <div class={`notice ${severity}`} role={severity === 'error' ? 'alert' : 'status'}>
      <Icon name={severityIcons[severity]} />
      <div class="notice-body">
        <div>{children}</div>
        {actions && <div class="row">{actions}</div>}
      </div>
      {onDismiss && <IconButton small icon="close" label="Dismiss" onClick={onDismiss} />}
    </div>
  )
}
