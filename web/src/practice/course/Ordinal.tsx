import { Tick } from '../Tick.tsx'
import { isSolved } from '../tracker.ts'

/** The number of a task or a question, or a tick once it is solved. */
export function Ordinal({ path, index }: { path: string; index: number }) {
  return isSolved(path) ? <Tick right label="Solved." /> : <span class="ordinal">{index + 1}</span>
}
