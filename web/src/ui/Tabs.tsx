import type { ComponentChildren } from 'preact'
import { useId } from 'preact/hooks'

interface TabsProps<Id extends string> {
  label: string
  tabs: readonly { id: Id; label: ComponentChildren }[]
  selected: Id
  onSelect: (id: Id) => void
  /** The content of the selected tab. */
  children: ComponentChildren
}

export function Tabs<Id extends string>({ label, tabs, selected, onSelect, children }: TabsProps<Id>) {
  const prefix = useId()

  function moveWithArrows(event: KeyboardEvent, index: number) {
    const targets: Record<string, number> = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }
    const target = targets[event.key]
    if (target === undefined) return
    event.preventDefault()
    const buttons = (event.currentTarget as HTMLElement).parentElement?.querySelectorAll('button') ?? []
    const button = [...buttons].at(target % tabs.length)
    button?.focus()
    button?.click()
  }

  return (
    <div class="tabs">
      <div class="tab-list" role="tablist" aria-label={label}>
        {tabs.map((tab, index) => (
          <button
            key={tab.id}
            type="button"
            role="tab"
            id={`${prefix}-${tab.id}`}
            aria-selected={tab.id === selected}
            aria-controls={`${prefix}-panel`}
            tabIndex={tab.id === selected ? 0 : -1}
            onClick={() => onSelect(tab.id)}
            onKeyDown={(event) => moveWithArrows(event, index)}
          >
            {tab.label}
          </button>
        ))}
      </div>
      <div
        class="tab-panel"
        role="tabpanel"
        id={`${prefix}-panel`}
        aria-labelledby={`${prefix}-${selected}`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the panel scrolls, and the keyboard must reach it
        tabIndex={0}
      >
        {children}
      </div>
    </div>
  )
}
