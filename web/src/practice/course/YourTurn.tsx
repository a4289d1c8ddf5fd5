import type { ComponentChildren } from 'preact'
import { useEffect } from 'preact/hooks'
import type { Session } from '../../playground/session.ts'
import { Text } from '../../ui/index.ts'
import type { Lesson } from '../model.ts'
import { record } from '../tracker.ts'
import { Hints } from './Hints.tsx'

interface YourTurnProps {
  lesson: Lesson
  session: Session
  solved: boolean
  /** What to say of a solved task. */
  praise: string
  /** The checklist. */
  children: ComponentChildren
}

/** A lesson's goal and hints. It records the lesson as done once it is solved. */
export function YourTurn({ lesson: { topic, task }, session, solved, praise, children }: YourTurnProps) {
  useEffect(() => {
    if (solved) record({ solved: [`lesson/${topic}`] })
  }, [solved])
  return (
    <>
      <h2>Your turn</h2>
      <p>
        <Text>{task.goal}</Text>
      </p>
      {children}
      <div class="row">
        <Hints hints={task.hints} solution={task.solution} session={session} />
        <p class="task-solved" role="status">
          {solved && `Solved. ${praise}`}
        </p>
      </div>
    </>
  )
}
