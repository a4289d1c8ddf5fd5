import { useEffect, useState } from 'preact/hooks'
import { Button, count, Dialog, Icon, useAsync } from '../../ui/index.ts'
import { href, usePractice } from '../context.ts'
import { ExerciseView } from '../exercise/ExerciseView.tsx'
import { isRight, loadExercise } from '../exercise/exercise.ts'
import { Page, Waiting } from '../Page.tsx'
import type { Exam, ExamItem } from '../progress.ts'
import { change } from '../tracker.ts'
import { ItemNav, WithExercise } from './ExamItem.tsx'
import { clock, handedIn, withItem } from './exam.ts'
import { LeftOut } from './LeftOut.tsx'

const warningMs = 5 * 60_000

type Stage = 'answering' | 'confirming' | 'marking'

/** It reads the time and never counts it, so neither a reload nor a sleeping tab gains a second. */
function Timer({ endsAt, onEnd }: { endsAt: number; onEnd: () => void }) {
  const [now, setNow] = useState(Date.now)
  const left = endsAt - now
  useEffect(() => {
    if (left <= 0) return onEnd()
    const timer = setTimeout(() => setNow(Date.now()), left % 1000 || 1000)
    return () => clearTimeout(timer)
  }, [now])
  return (
    <>
      <span class="exam-timer" role="timer" aria-label="Time left" data-low={left <= warningMs}>
        {clock(left)}
      </span>
      <span class="visually-hidden" role="status">
        {left <= warningMs && 'Less than five minutes are left.'}
      </span>
    </>
  )
}

function Marking({ exam }: { exam: Exam }) {
  const { course, connection } = usePractice()
  const marking = useAsync(async () => {
    const marks = await Promise.all(
      exam.items.map(async ({ exercise, chosen }) => {
        if (chosen.length === 0) return false
        const loaded = await loadExercise(exercise, course, connection)
        return loaded !== undefined && isRight(loaded, chosen)
      }),
    )
    const now = Date.now()
    // The results open at their summary, and not at the question that was on screen.
    if (location.hash.startsWith(href('exam'))) location.replace(href('exam'))
    change((state) => handedIn(state, exam, marks, now))
  }, [])
  return (
    <Page title="Marking your exam">
      <Waiting on={marking} />
    </Page>
  )
}

function HandInDialog({ exam, onHandIn, onClose }: { exam: Exam; onHandIn: () => void; onClose: () => void }) {
  const blank = exam.items.filter(({ chosen }) => chosen.length === 0).length
  const flagged = exam.items.filter((item) => item.flagged).length
  return (
    <Dialog title="Hand in the exam?" onClose={onClose}>
      <p>
        {count(blank, 'question')} left blank, and {flagged} flagged. Answers cannot be changed afterwards.
      </p>
      <div class="row">
        <Button variant="primary" onClick={onHandIn}>
          Hand in and see the review
        </Button>
        <Button onClick={onClose}>Keep working</Button>
      </div>
    </Dialog>
  )
}

export function Sitting({ exam, index: asked }: { exam: Exam; index: number | undefined }) {
  const [stage, setStage] = useState<Stage>(Date.now() < exam.endsAt ? 'answering' : 'marking')
  const [firstBlank] = useState(exam.items.findIndex(({ chosen }) => chosen.length === 0))
  const index = asked ?? Math.max(firstBlank, 0)
  const item = exam.items[index]
  if (stage === 'marking' || !item) return <Marking exam={exam} />

  const isLast = index === exam.items.length - 1
  const update = (changed: Partial<ExamItem>) => change((state) => withItem(state, exam, index, changed))
  const goOn = () => (isLast ? setStage('confirming') : location.assign(href(`exam/${index + 2}`)))
  const actions = (
    <>
      <Timer endsAt={exam.endsAt} onEnd={() => setStage('marking')} />
      <Button onClick={() => setStage('confirming')}>Hand in</Button>
    </>
  )
  return (
    <Page title={`Question ${index + 1} of ${exam.items.length}`} eyebrow="Mock exam" actions={actions} class="sitting">
      <ItemNav exam={exam} index={index} />
      {index === 0 && <LeftOut exam={exam} />}
      <WithExercise key={index} item={item}>
        {(exercise) => (
          <ExerciseView
            exercise={exercise}
            chosen={item.chosen}
            marked={false}
            onChoose={(chosen) => update({ chosen })}
            onSubmit={goOn}
          >
            <div class="row">
              <Button type="submit" variant="primary">
                {isLast ? 'Finish' : 'Next'} <Icon name="arrow" />
              </Button>
              <Button aria-pressed={item.flagged} onClick={() => update({ flagged: !item.flagged })}>
                Flag for later
              </Button>
            </div>
          </ExerciseView>
        )}
      </WithExercise>
      {stage === 'confirming' && (
        <HandInDialog
          exam={exam}
          onHandIn={() => setStage('marking')}
          onClose={() => setStage((now) => (now === 'confirming' ? 'answering' : now))}
        />
      )}
    </Page>
  )
}
