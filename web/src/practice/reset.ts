// Each step stores a text in its new place before it takes it from the old one, so a tab that closes loses nothing.
import { addScenarios } from '../workspace/store.ts'
import { adoptAttempts, allAttempts, clearAttempts } from './attempts.ts'
import { afterReset, type Reset, withResetUndone } from './progress.ts'
import { commit } from './tracker.ts'

export async function resetProgress(): Promise<void> {
  const attempts = allAttempts()
  await commit((progress) => afterReset(progress, attempts, Date.now()))
  clearAttempts(attempts)
}

/** Resolves to the number of answers that became saved scenarios, because their exercises hold newer text. */
export async function undoReset(reset: Reset): Promise<number> {
  const { spare } = adoptAttempts(reset.attempts)
  await addScenarios(spare)
  await commit((progress) => withResetUndone(progress, reset))
  return spare.length
}
