// An answer that was written over becomes a saved scenario. The workspace takes a moment to start,
// so the answer waits in localStorage, where the next visit finds it if this tab closes first.
import { recall, remember } from '../app/storage.ts'
import { sameScenario } from '../playground/sources.ts'
import type { Saved } from '../workspace/protocol.ts'

const key = 'replaced-answers'

function readWaiting(): Saved[] {
  const waiting = recall('localStorage', key)
  return Array.isArray(waiting) ? waiting : []
}

/** Saves these answers and those that are waiting. Reports whether any were saved. */
export async function saveReplacedAnswers(more: readonly Saved[] = []): Promise<boolean> {
  const answers = [...readWaiting(), ...more]
  if (answers.length === 0) return false
  remember('localStorage', key, answers)
  try {
    const { addScenarios } = await import('../workspace/store.ts')
    await addScenarios(answers)
  } catch {
    return false // they go on waiting
  }
  const addedMeanwhile = readWaiting().filter((waiting) => !answers.some((saved) => sameScenario(saved, waiting)))
  remember('localStorage', key, addedMeanwhile)
  return true
}
