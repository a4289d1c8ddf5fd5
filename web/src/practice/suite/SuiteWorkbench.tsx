import type { ComponentChildren } from 'preact'
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks'
import { Button, Text } from '../../ui/index.ts'
import { Hints } from '../course/Hints.tsx'
import type { Choice, Lesson, Suite } from '../model.ts'
import { Tick } from '../Tick.tsx'
import { record } from '../tracker.ts'
import { FaultChange } from './FaultChange.tsx'
import { Folder } from './Folder.tsx'
import { type TestAttempt, useTestAttempt } from './useTestAttempt.ts'

interface WorkbenchProps {
  lesson: Lesson
  suite: Suite
}

/** With no choice, the learner would rather just see the answer. */
function Prediction({ lesson: { prediction }, onPredict }: { lesson: Lesson; onPredict: (choice?: Choice) => void }) {
  return (
    <>
      <h2>Predict first</h2>
      <p>
        <Text>{prediction.ask}</Text>
      </p>
      <div class="row">
        {prediction.choices.map((choice) => (
          <Button key={choice.text} onClick={() => onPredict(choice)}>
            <span>
              <Text>{choice.text ?? ''}</Text>
            </span>
          </Button>
        ))}
        <Button small variant="quiet" onClick={() => onPredict()}>
          Just show me
        </Button>
      </div>
    </>
  )
}

function Verdict({ lesson, predicted }: { lesson: Lesson; predicted: Choice | undefined }) {
  const line = useRef<HTMLParagraphElement>(null)
  // The button that had the focus is gone.
  useLayoutEffect(() => line.current?.focus({ preventScroll: true }), [])
  const answer = lesson.prediction.choices.find(({ right }) => right)
  return (
    <p ref={line} class="prediction-verdict" tabIndex={-1}>
      {predicted && <Tick right={predicted.right} label="" />}{' '}
      <strong>{predicted ? (predicted.right ? 'Right.' : 'Not quite.') : 'At the start:'}</strong>{' '}
      <Text>{`It prints ${answer?.text}. ${lesson.suite?.why}`}</Text>
    </p>
  )
}

function Item({ met = false, children }: { met: boolean | undefined; children: ComponentChildren }) {
  return (
    <li>
      <Tick right={met} label={met ? 'Met.' : 'Not met yet.'} />
      <span class="list-title">{children}</span>
    </li>
  )
}

function Task({ lesson: { topic, task }, suite, attempt }: WorkbenchProps & { attempt: TestAttempt }) {
  const mark = attempt.marking.value
  const solved = mark?.solved ?? false
  useEffect(() => {
    if (solved) record({ solved: [`lesson/${topic}`] })
  }, [solved])
  return (
    <>
      <h2>Your turn</h2>
      <p>
        <Text>{task.goal}</Text>
      </p>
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
      <div class="row">
        <Hints hints={task.hints} solution={task.solution} session={attempt.session} />
        <p class="task-solved" role="status">
          {solved && 'Solved. The test catches every slip.'}
        </p>
      </div>
    </>
  )
}

/** A lesson's prediction and task, where the task is to write a test. The faults are in plain view. */
export function SuiteWorkbench({ lesson, suite }: WorkbenchProps) {
  const attempt = useTestAttempt(`lesson/${lesson.topic}`, suite)
  // Once it has been shown, the answer stays, also when the text is back at its start.
  const resumed = useRef(false)
  resumed.current ||= attempt.changed
  const [prediction, setPrediction] = useState<{ choice: Choice | undefined }>()
  const concealed = !resumed.current && !prediction
  return (
    <div class="stack">
      <section class="task card stack">
        {concealed && <Prediction lesson={lesson} onPredict={(choice) => setPrediction({ choice })} />}
        {prediction && <Verdict lesson={lesson} predicted={prediction.choice} />}
        {!concealed && <Task lesson={lesson} suite={suite} attempt={attempt} />}
      </section>
      <Folder suite={suite} attempt={attempt} concealed={concealed} />
    </div>
  )
}
