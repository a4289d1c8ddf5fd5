import type { Scenario } from '../engine/index.ts'
import type { Connection } from '../playground/connection.ts'
import type { About, Session } from '../playground/session.ts'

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
