// The learner's progress as a signal. A change shows at once, and stays in memory until it is stored.
import { batch, computed, signal } from '@preact/signals'
import { messageOf } from '../engine/errors.ts'
import { onWorkspaceChange, readProgress, updateProgress } from '../workspace/store.ts'
import { noProgress, type Progress, parseProgress, withAdded } from './progress.ts'

/** A change is replayed on what is stored, which another tab may have added to. */
export type Change = (progress: Progress) => Progress

const stored = signal(noProgress)
const unsaved = signal<Change[]>([])
const replay = (changes: Change[], start: Progress) => changes.reduce((state, next) => next(state), start)

export const progress = computed(() => replay(unsaved.value, stored.value))
export const isSolved = (path: string) => progress.value.solved.includes(path)
export const saving = computed(() => unsaved.value.length > 0)
/** Storage has answered once, well or badly. */
export const progressKnown = signal(false)
export const storageFailure = signal<string>()

/** Stores the unsaved changes and then any others, or with none only reads. */
async function exchange(...more: Change[]): Promise<void> {
  const waiting = unsaved.peek()
  const changes = [...waiting, ...more]
  const current =
    changes.length > 0
      ? await updateProgress((found) => replay(changes, parseProgress(found)))
      : parseProgress(await readProgress())
  batch(() => {
    stored.value = current
    unsaved.value = unsaved.peek().slice(waiting.length)
    storageFailure.value = undefined
  })
}

let exchanges = Promise.resolve()

function synchronise(): void {
  exchanges = exchanges
    .then(() => exchange())
    .catch((error) => {
      storageFailure.value = messageOf(error)
    })
    .then(() => {
      progressKnown.value = true
    })
}

/** A change that shows only once it is stored. If it cannot be, this rejects and it is dropped. */
export function commit(next: Change): Promise<void> {
  const done = exchanges.then(() => exchange(next))
  exchanges = done.catch(() => {})
  return done
}

export function change(next: Change): void {
  unsaved.value = [...unsaved.peek(), next]
  synchronise()
}

export function record(added: Partial<Progress>): void {
  change((state) => withAdded(state, added))
}

/** Reads the progress, and follows other tabs and imports until the returned function is called. */
export function followProgress(): () => void {
  synchronise()
  return onWorkspaceChange(synchronise)
}
