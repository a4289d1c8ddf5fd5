import type { Report, Scenario } from '../engine/index.ts'
import type { Session } from '../playground/session.ts'

export interface AdviceProps {
  session: Session
  scenario: Scenario
  report: Report
  /** The selected result, as an index in `report.results`. */
  index: number | undefined
}
