import type { AnswerView } from '../answer/view.ts'
import type { Coverage, Example, Report, Scenario } from '../engine/index.ts'
import type { Session } from '../playground/session.ts'

export interface AdviceProps {
  session: Session
  scenario: Scenario
  report: Report
  /** The selected result, as an index in `report.results`. */
  index: number | undefined
}

/** What each part of the Coverage tab is drawn with. */
export interface CoverageProps {
  drawn: Coverage
  view: AnswerView
  /** Puts a request in the place of the selected one. */
  onTry: (example: Example) => void
}
