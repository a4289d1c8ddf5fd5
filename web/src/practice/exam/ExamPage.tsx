import { Button } from '../../ui/index.ts'
import { href, usePractice } from '../context.ts'
import { Page, Waiting } from '../Page.tsx'
import { change, progress, progressKnown } from '../tracker.ts'
import { examLength, examMinutes, newExam } from './exam.ts'
import { Review, ReviewedItem } from './Review.tsx'
import { Sitting } from './Sitting.tsx'

function StartButton({ children }: { children: string }) {
  const { course } = usePractice()

  function start() {
    const exam = newExam(course, progress.peek(), Date.now(), Math.random)
    change((state) => ({ ...state, exam }))
    location.assign(href('exam/1'))
  }

  return (
    <Button variant="primary" onClick={start}>
      {children}
    </Button>
  )
}

function Introduction() {
  return (
    <Page title="Mock exam">
      <div class="card prose stack exam-introduction">
        <p>
          <strong>
            {examLength} questions in {examMinutes} minutes
          </strong>
          , each on a different topic. Half are concept questions and half are drills.
        </p>
        <p>
          You can move back and forth, and flag questions to return to. Nothing is marked until you hand in or the time
          is up, and then each answer has its review. A reload loses nothing, but the clock keeps running.
        </p>
        <p class="muted">
          This covers resource selection, one part of the KCA exam. It does not predict your result in the whole.
        </p>
        <div class="row">
          <StartButton>Start the exam</StartButton>
        </div>
      </div>
    </Page>
  )
}

/** `position` counts from 1. Without one, an exam opens at its first blank, and a finished one at its results. */
export function ExamPage({ position }: { position: number }) {
  const { exam } = progress.value
  if (!progressKnown.value) return <Waiting />
  if (!exam) return <Introduction />
  const index = exam.items[position - 1] ? position - 1 : undefined
  if (exam.finishedAt === undefined) return <Sitting key={exam.startedAt} exam={exam} index={index} />
  if (index !== undefined) return <ReviewedItem exam={exam} index={index} />
  return (
    <Review exam={exam}>
      <StartButton>Start another exam</StartButton>
    </Review>
  )
}
