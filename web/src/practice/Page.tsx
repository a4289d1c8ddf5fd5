import type { ComponentChildren } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { Button, Notice, plainText, Text } from '../ui/index.ts'
import type { Async } from '../ui/useAsync.ts'
import { href } from './context.ts'
import { remember, thisVisit } from './visit.ts'

interface PageProps {
  title: string
  /** A few words above the title. */
  eyebrow?: ComponentChildren
  /** Controls beside the title. */
  actions?: ComponentChildren
  class?: string
  /** The ID of the element to start at, in place of the heading. */
  startAt?: string | undefined
  /** The page is a list of links, and Back returns to the one that was followed. */
  keepsPlace?: boolean
  children: ComponentChildren
}

/** Moves the view and the focus to a part of the page. */
export function jumpTo(id: string): void {
  const part = document.getElementById(id)
  part?.scrollIntoView()
  part?.focus({ preventScroll: true })
}

function rememberLink({ target }: MouseEvent): void {
  const by = target instanceof Element && target.closest('a[href^="#"]')?.getAttribute('href')
  if (by) remember({ left: { by, scrollY } })
}

function returnToLink(page: HTMLElement | null): void {
  const { left } = thisVisit()
  if (!left) return
  remember({ left: undefined })
  scrollTo(0, left.scrollY)
  page?.querySelector<HTMLElement>(`a[href="${CSS.escape(left.by)}"]`)?.focus({ preventScroll: true })
}

/** One screen of the practice view. Like a new document, it starts at its heading. */
export function Page({ title, eyebrow, actions, startAt, keepsPlace, children, ...props }: PageProps) {
  const root = useRef<HTMLDivElement>(null)
  const heading = useRef<HTMLHeadingElement>(null)
  useLayoutEffect(() => {
    const before = document.title
    document.title = `${plainText(title)} · whymatch`
    scrollTo(0, 0)
    heading.current?.focus({ preventScroll: true })
    if (startAt) jumpTo(startAt)
    returnToLink(root.current)
    return () => {
      document.title = before
    }
  }, [title])
  return (
    <div
      ref={root}
      class={`practice-page stack ${props.class ?? ''}`}
      onClickCapture={keepsPlace ? rememberLink : undefined}
    >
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
        The link may be cut short, or come from a newer version of whymatch. <a href={href('')}>See the syllabus</a>.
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
