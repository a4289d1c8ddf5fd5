import { useLayoutEffect, useMemo } from 'preact/hooks'
import type { Scenario } from '../engine/index.ts'
import type { Message, Session } from '../playground/session.ts'
import { sameScenario } from '../playground/sources.ts'
import { outsideChanges, readAttempt, writeAttempt } from './attempts.ts'
import { useExhibit } from './useExhibit.ts'

const notStored: Message = {
  text: 'This browser’s storage is full or blocked, so this text lasts only while you stay on this page. Saved can download it.',
  severity: 'warning',
}

/** Keeps a session and its stored attempt in step, until the returned function is called. */
function keepInStep(session: Session, exercise: string, start: Scenario): () => void {
  let stored: Scenario = session.scenario.peek()

  function write(typed: Scenario) {
    if (sameScenario(typed, stored)) return
    const isStored = writeAttempt(exercise, sameScenario(typed, start) ? undefined : typed)
    if (isStored) stored = typed
    else session.message.value = notStored
  }

  function read() {
    const found = readAttempt(exercise) ?? start
    const holdsOnlyCopy = !sameScenario(session.scenario.peek(), stored)
    if (holdsOnlyCopy || sameScenario(found, stored)) return
    stored = found
    session.applyScenario(found, 'Another tab or an import changed this text.')
  }

  // Inside a subscriber, the session would hear of the new text only afterwards, and clear the message.
  const stops = [session.scenario.subscribe(write), outsideChanges.subscribe(() => queueMicrotask(read))]
  return () => {
    for (const stop of stops) stop()
  }
}

/** A live scenario for a task. What the learner types is kept under the task's path, and is there on their return. */
export function useAttempt(exercise: string, start: Scenario, rule?: string) {
  const first = useMemo(() => readAttempt(exercise) ?? start, [exercise])
  const session = useExhibit(first, rule)
  useLayoutEffect(() => keepInStep(session, exercise, start), [session])
  return { session, changed: !sameScenario(session.scenario.value, start) }
}
