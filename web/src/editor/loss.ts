import { ChangeSet } from '@codemirror/state'

/** About a word. Less is a correction. */
const substantialLength = 10

/** Follows a text through its changes, and calls `onLoss` once they add up to removing a substantial part of it. */
export function watchLoss(length: number, onLoss: () => void): (changes: ChangeSet) => void {
  let sinceStart = ChangeSet.empty(length)
  return (changes) => {
    sinceStart = sinceStart.compose(changes)
    let removed = 0
    sinceStart.iterChangedRanges((from, to) => {
      removed += to - from
    })
    if (removed >= substantialLength || removed > length / 2) onLoss()
  }
}
