import { useLayoutEffect, useMemo } from 'preact/hooks'
import type { Scenario } from '../engine/index.ts'
import { sources } from '../engine/sources.ts'
import type { Message, Session } from '../playground/session.ts'
import type { Snapshot } from '../playground/snapshots.ts'
import { sameScenario } from '../playground/sources.ts'
import { answerName, outsideChanges, readAttempt, writeAttempt } from './attempts.ts'
import { saveReplacedAnswers } from './replaced.ts'
import { useExhibit } from './useExhibit.ts'

const notStored: Message = {
  text: 'This browser’s storage is full or blocked, so this text lasts only while you stay on this page. Saved can download it.',
  severity: 'warning',
}

const keptAsSaved: Message = { text: 'The answer that was here before is kept under Saved.' }

/** Keeps a session and its stored attempt in step, until the returned function is called. */
function keepInStep(session: Session, exercise: string, start: Scenario): () => void {
  let stored: Scenario = session.scenario.peek()
  const markStoredAsResumed = () => session.markResumed(sources.filter((source) => stored[source] !== start[source]))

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
    // Whoever made the change has kept what it replaced.
    session.markResumed([])
    session.applyScenario(found, 'Another tab or an import changed this text.')
    markStoredAsResumed()
  }

  /** A practice page has no menu of earlier texts. */
  async function saveReplaced([replaced]: readonly Snapshot[]) {
    if (!replaced) return
    session.earlier.value = []
    const answer = { ...replaced.scenario, name: answerName(exercise), saved: new Date().toISOString() }
    if (await saveReplacedAnswers([answer])) session.message.value ??= keptAsSaved
  }

  markStoredAsResumed()
  // Inside a subscriber, the session would hear of the new text only afterwards, and clear the message.
  const stopReading = outsideChanges.subscribe(() => queueMicrotask(read))
  const stops = [stopReading, session.scenario.subscribe(write), session.earlier.subscribe(saveReplaced)]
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
