import type { ComponentChildren } from 'preact'
import { useId, useRef, useState } from 'preact/hooks'
import { Button, type ButtonProps } from './Button.tsx'
import { Icon } from './Icon.tsx'
import { Text } from './Text.tsx'

const gap = 4

interface MenuProps extends Omit<ButtonProps, 'children'> {
  label: ComponentChildren
  /** Called only while the menu is open. */
  children: (close: () => void) => ComponentChildren
}

function moveWithArrows(event: KeyboardEvent) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
  const controls = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>('button, input')]
  if (!step || controls[0]?.ariaExpanded !== 'true') return
  event.preventDefault()
  controls.at((controls.indexOf(event.target as HTMLElement) + step) % controls.length)?.focus()
}

/** A button that drops a panel down. The browser closes it on Escape or a click elsewhere. */
export function Menu({ label, children, ...button }: MenuProps) {
  const id = useId()
  const panel = useRef<HTMLDivElement>(null)
  const [open, setOpen] = useState(false)

  function place({ currentTarget }: { currentTarget: HTMLElement }) {
    const { left, bottom } = currentTarget.getBoundingClientRect()
    panel.current?.style.setProperty('--left', `${left}px`)
    panel.current?.style.setProperty('--top', `${bottom + gap}px`)
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the keys of the controls inside it
    <div class="menu" onKeyDown={moveWithArrows}>
      <Button small variant="quiet" popovertarget={id} aria-expanded={open} onClick={place} {...button}>
        <span>{label}</span>
        <Icon name="down" />
      </Button>
      <div
        ref={panel}
        id={id}
        class="menu-panel"
        popover="auto"
        onToggle={({ newState }) => setOpen(newState === 'open')}
      >
        {open && children(() => panel.current?.hidePopover())}
      </div>
    </div>
  )
}

interface MenuItemProps {
  label: string
  help?: string | undefined
  current?: boolean | undefined
  onClick: () => void
}

export function MenuItem({ label, help, current, onClick }: MenuItemProps) {
  return (
    <button type="button" class="menu-item" aria-current={current} onClick={onClick}>
      <Icon name="check" />
      <span>
        {label}
        {help && (
          <span class="muted">
            <Text>{help}</Text>
          </span>
        )}
      </span>
    </button>
  )
}
