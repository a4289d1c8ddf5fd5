import type { Scenario } from '../../engine/index.ts'
import { LiveScenario } from '../../playground/LiveScenario.tsx'
import type { Session } from '../../playground/session.ts'
import { Button } from '../../ui/index.ts'
import { OpenInPlayground } from '../OpenInPlayground.tsx'

interface TaskScenarioProps {
  session: Session
  start: Scenario
  title: string
  concealed?: boolean
}

export function TaskScenario({ session, start, title, concealed = false }: TaskScenarioProps) {
  return (
    <LiveScenario session={session} concealed={concealed} readOnly={concealed} unaided>
      {!concealed && (
        <>
          <Button small icon="undo" onClick={() => session.applyScenario(start, 'This is the starting text again.')}>
            Start over
          </Button>
          <OpenInPlayground scenario={session.scenario.value} title={title} />
        </>
      )}
    </LiveScenario>
  )
}

/** Puts a case's request in the editor, so that the answer explains it. Text that the learner wrote gets an Undo. */
export function tryRequest(session: Session, request: string, given: readonly { request?: string }[]): void {
  const present = session.scenario.peek()
  const isOwn = !given.some((one) => one.request === present.request)
  session.applyScenario({ ...present, request }, isOwn ? 'This request took the place of yours.' : undefined)
}
