import type { ComponentChildren } from 'preact'
import { Text } from '../../ui/index.ts'
import { Prediction, usePrediction, Verdict } from '../course/Prediction.tsx'
import { YourTurn } from '../course/YourTurn.tsx'
import type { Lesson, Suite } from '../model.ts'
import { Tick } from '../Tick.tsx'
import { FaultChange } from './FaultChange.tsx'
import { Folder } from './Folder.tsx'
import { type TestAttempt, useTestAttempt } from './useTestAttempt.ts'

interface WorkbenchProps {
  lesson: Lesson
  suite: Suite
}

function Item({ met = false, children }: { met: boolean | undefined; children: ComponentChildren }) {
  return (
    <li>
      <Tick right={met} label={met ? 'Met.' : 'Not met yet.'} />
      <span class="list-title">{children}</span>
    </li>
  )
}

function Task({ lesson, suite, attempt }: WorkbenchProps & { attempt: TestAttempt }) {
  const mark = attempt.marking.value
  const solved = mark?.solved ?? false
  return (
    <YourTurn lesson={lesson} session={attempt.session} solved={solved} praise="The test catches every slip.">
      <ul class="checklist plain-list">
        <Item met={mark?.run.passes}>The test passes on the policy as it is.</Item>
        {suite.task.faults.map((fault, index) => (
          <Item key={fault.when} met={mark?.caught[index]}>
            <Text>{`It fails when ${fault.when}.`}</Text>{' '}
            <span class="muted">
              <FaultChange fault={fault} />
            </span>
          </Item>
        ))}
      </ul>
    </YourTurn>
  )
}

/** A lesson's prediction and task, where the task is to write a test. The faults are in plain view. */
export function SuiteWorkbench({ lesson, suite }: WorkbenchProps) {
  const attempt = useTestAttempt(`lesson/${lesson.topic}`, suite)
  const { concealed, prediction, predict } = usePrediction(attempt.changed)
  const answer = lesson.prediction.choices.find(({ right }) => right)
  return (
    <div class="stack">
      <section class="task card stack">
        {concealed && <Prediction prediction={lesson.prediction} onPredict={predict} />}
        {prediction && (
          <Verdict right={prediction.choice?.right}>
            <Text>{`It prints ${answer?.text}. ${suite.why}`}</Text>
          </Verdict>
        )}
        {!concealed && <Task lesson={lesson} suite={suite} attempt={attempt} />}
      </section>
      <Folder suite={suite} attempt={attempt} concealed={concealed} />
    </div>
  )
}
