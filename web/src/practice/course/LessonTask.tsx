import type { Session } from '../../playground/session.ts'
import { Button, Text, useAsync } from '../../ui/index.ts'
import { usePractice } from '../context.ts'
import { markCases } from '../marking.ts'
import type { Case, Lesson } from '../model.ts'
import { Waiting } from '../Page.tsx'
import { Tick } from '../Tick.tsx'
import { MarkBadge } from './MarkBadge.tsx'
import { tryRequest } from './TaskScenario.tsx'
import { useTaskEditors } from './useTaskEditors.ts'
import { YourTurn } from './YourTurn.tsx'

/** No badge can show what such a case gets. */
const isAboutValues = ({ want }: Case) => Boolean(want.has || want.makes || want.says || want.reported)

/** A lesson's task. Its requests are in plain view, and are marked as the learner types. */
export function LessonTask({ lesson, session }: { lesson: Lesson; session: Session }) {
  const { task, exhibit } = lesson
  const { connection } = usePractice()
  const scenario = session.scenario.value
  const marking = useAsync(() => markCases(connection, scenario, task.cases), [scenario.policy, scenario.cluster])
  const solved = marking.value?.every(({ met }) => met) ?? false
  const firstUnmet = marking.value?.findIndex(({ met }) => !met)
  useTaskEditors(session, task)

  return (
    <YourTurn lesson={lesson} session={session} solved={solved} praise="Every request gets what it should.">
      <ul class="checklist plain-list">
        {task.cases.map((wanted, index) => {
          const mark = marking.value?.[index]
          return (
            <li key={index}>
              <Tick right={mark?.met ?? false} label={mark?.met ? 'Met.' : 'Not met yet.'} />
              <span class="list-title">
                <Text>{wanted.title}</Text>{' '}
                <span class="muted">
                  <Text>{wanted.wanted}</Text>
                </span>
                {index === firstUnmet && mark?.result && isAboutValues(wanted) && (
                  <span class="checklist-fault">
                    <Text>{mark.fault ?? ''}</Text>
                  </span>
                )}
              </span>
              {mark && <MarkBadge wanted={wanted} mark={mark} />}
              <Button
                small
                aria-pressed={scenario.request === wanted.request}
                onClick={() => tryRequest(session, wanted.request, [exhibit.scenario, ...task.cases])}
              >
                Show<span class="visually-hidden"> request {index + 1}</span>
              </Button>
            </li>
          )
        })}
      </ul>
      {marking.error && <Waiting on={marking} />}
    </YourTurn>
  )
}
