// What the learner has typed in lessons and challenges. It is in localStorage, which takes each keystroke at once.
import { signal } from '@preact/signals'
import { keysAfter, recall, remember } from '../app/storage.ts'
import type { Scenario } from '../engine/index.ts'
import { bySource, isScenario, sameScenario } from '../playground/sources.ts'
import type { Attempt, Saved } from '../workspace/protocol.ts'

const prefix = 'attempt.'

/** Counts the changes that no editor of this tab made. */
export const outsideChanges = signal(0)

function noteOutsideChange(): void {
  outsideChanges.value = outsideChanges.peek() + 1
}

addEventListener('storage', noteOutsideChange)
// A page in the back-forward cache gets no storage events.
addEventListener('pageshow', noteOutsideChange)

export function readAttempt(exercise: string): Scenario | undefined {
  const stored = recall('localStorage', prefix + exercise)
  return isScenario(stored) ? stored : undefined
}

/** With no texts, the exercise is back at its start. Reports whether the browser stored it. */
export function writeAttempt(exercise: string, texts?: Scenario): boolean {
  return remember('localStorage', prefix + exercise, texts ? bySource((source) => texts[source] ?? '') : null)
}

export function allAttempts(): Attempt[] {
  return keysAfter('localStorage', prefix)
    .sort()
    .flatMap((exercise) => {
      const texts = readAttempt(exercise)
      return texts ? [{ exercise, ...texts }] : []
    })
}

/** Leaves alone one that has been typed in since it was listed. */
export function clearAttempts(attempts: readonly Attempt[]): void {
  for (const attempt of attempts) {
    const here = readAttempt(attempt.exercise)
    if (here && sameScenario(here, attempt)) writeAttempt(attempt.exercise)
  }
  noteOutsideChange()
}

export const answerName = (exercise: string) => `Answer to ${exercise}`

export interface Adopted {
  /** How many went into their exercises. */
  placed: number
  /** The others that are not here yet, as scenarios to save. */
  spare: Saved[]
}

/** Puts each attempt into its exercise, unless that holds other text or the browser has no room. */
export function adoptAttempts(attempts: readonly Attempt[]): Adopted {
  const adopted: Adopted = { placed: 0, spare: [] }
  for (const { exercise, ...texts } of attempts) {
    const here = readAttempt(exercise)
    if (here && sameScenario(here, texts)) continue
    const isPlaced = !here && writeAttempt(exercise, texts)
    if (isPlaced) adopted.placed++
    else adopted.spare.push({ ...texts, name: answerName(exercise) })
  }
  noteOutsideChange()
  return adopted
}
