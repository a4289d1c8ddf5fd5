import { isSolved, progressKnown } from '../tracker.ts'

/** "3 of 14 solved". It says nothing until the progress is known. */
export function Tally({ paths, children }: { paths: string[]; children: string }) {
  return (
    <span class="tally">
      {progressKnown.value && `${paths.filter(isSolved).length} of ${paths.length} ${children}`}
    </span>
  )
}
