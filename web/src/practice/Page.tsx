import type { ComponentChildren } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { Button, Notice, plainText, Text } from '../ui/index.ts'
import type { Async } from '../ui/useAsync.ts'
import { href } from './context.ts'

interface PageProps {
  title: string
  /** A few words above the title. */
  eyebrow?: ComponentChildren
  /** Controls beside the title. */
  actions?: ComponentChildren
  class?: string
  children: ComponentChildren
}

/** One screen of the practice view. Like a new document, it starts at its heading. */
export function Page({ title, eyebrow, actions, children, ...props }: PageProps) {
  const heading = useRef<HTMLHeadingElement>(null)
  useLayoutEffect(() => {
    const before = document.title
    document.title = `${plainText(title)} · whymatch`
    scrollTo(0, 0)
    heading.current?.focus({ preventScroll: true })
    return () => {
      document.title = before
    }
  }, [title])
  return (
    <div class={`practice-page stack ${props.class ?? ''}`}>
      <div class="practice-head">
        <div>
          {eyebrow && <p class="eyebrow">{eyebrow}</p>}
          <h1 ref={heading} tabIndex={-1}>
            <Text>{title}</Text>
          </h1>
        </div>
        {actions && <div class="row">{actions}</div>}
      </div>
      {children}
    </div>
  )
}

export function NotFound() {
  return (
    <Page title="There is nothing at this address">
      <p>
        The link may be cut short, or come from a newer version of whymatch. <a href={href('')}>See the course</a>.
      </p>
    </Page>
  )
}

/** Stands in for something that is on its way, or that failed to come. */
export function Waiting({ on }: { on?: Async<unknown> }) {
  if (!on?.error || on.pending) {
    return (
      <label class="loading">
        Loading… <progress />
      </label>
    )
  }
  const retry = (
    <Button small onClick={on.retry}>
      Retry
    </Button>
  )
  return (
    <Notice severity="error" actions={retry}>
      {on.error}
    </Notice>
  )
}
