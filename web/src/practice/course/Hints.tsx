import { useState } from 'preact/hooks'
import type { Scenario } from '../../engine/index.ts'
import type { Session } from '../../playground/session.ts'
import { Button, Text } from '../../ui/index.ts'

interface HintsProps {
  hints: string[]
  solution: Scenario
  session: Session
}

/** One hint at a time, and then the solution, as an edit that can be undone. */
export function Hints({ hints, solution, session }: HintsProps) {
  const [given, setGiven] = useState(0)
  const left = hints.length - given
  const nextHint = hints.length > 1 ? `Hint ${given + 1} of ${hints.length}` : 'Hint'
  const solve = () =>
    session.applyScenario({ ...solution, request: session.scenario.peek().request }, 'This is one solution.')
  return (
    <>
      <Button onClick={left > 0 ? () => setGiven(given + 1) : solve}>{left > 0 ? nextHint : 'Show a solution'}</Button>
      <ol class="hints" aria-live="polite">
        {hints.slice(0, given).map((hint) => (
          <li key={hint}>
            <Text>{hint}</Text>
          </li>
        ))}
      </ol>
    </>
  )
}
