import type { Scenario } from '../engine/index.ts'
import type { Connection } from '../playground/connection.ts'
import type { About, Session } from '../playground/session.ts'
import { lazy } from '../ui/index.ts'

export interface DialogProps {
  session: Session
  onClose: () => void
}

export interface PracticeProps {
  connection: Connection
  /** What follows `#/practice/` in the address. */
  path: string
  openInPlayground: (scenario: Scenario, about?: About) => void
}

/** The views beside the playground. Each is fetched when it is first shown. */
export const views = {
  Examples: lazy(async () => (await import('./ExamplePicker.tsx')).ExamplePicker),
  Practice: lazy(async () => (await import('../practice/Practice.tsx')).Practice),
  Saved: lazy(async () => (await import('../workspace/SavedDialog.tsx')).SavedDialog),
  Share: lazy(async () => (await import('../share/ShareDialog.tsx')).ShareDialog),
}

export type DialogName = Exclude<keyof typeof views, 'Practice'>
