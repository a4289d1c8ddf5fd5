// What a page keeps in its entry of the browser's history. It outlives a reload and Back, and is in no link.
import { href } from './context.ts'

interface Visit {
  /** What this exercise was drawn from, as the path after `next/`. It is empty for all topics. */
  scope?: string
  /** The options that were checked. */
  answer?: number[]
  /** The link by which the learner left a list, and how far the list was scrolled. */
  left?: { by: string; scrollY: number } | undefined
}

export const thisVisit = (): Visit => history.state?.practice ?? {}

export function remember(more: Visit): void {
  history.replaceState({ practice: { ...thisVisit(), ...more } }, '')
}

/** Shows another page in place of this one, so that Back skips it. */
export function redirect(path: string, visit: Visit = {}): void {
  history.replaceState({ practice: visit }, '', href(path))
  dispatchEvent(new HashChangeEvent('hashchange'))
}
