import type { Range, Report, Scenario } from '../engine/index.ts'
import type { Session } from '../playground/session.ts'

/** What every part of an answer is drawn with. */
export interface AnswerView {
  session: Session
  /** The texts that its ranges and edits refer to. */
  scenario: Scenario
  /** Fixes and flips are not offered. */
  readOnly?: boolean | undefined
}

export interface ReportProps {
  view: AnswerView
  report: Report
}

/** Attributes for an element that lights up places in the editors while it is pointed at or focused. */
export function pointsAt({ session, scenario }: AnswerView, places: readonly Range[]) {
  const point = () => {
    session.pointed.value = places.filter(({ source }) => scenario[source] === session.scenario.peek()[source])
  }
  const leave = () => {
    session.pointed.value = []
  }
  return { onPointerEnter: point, onFocusIn: point, onPointerLeave: leave, onFocusOut: leave }
}
