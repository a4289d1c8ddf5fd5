import { useEffect, useState } from 'preact/hooks'
import { Icon, Text } from '../../ui/index.ts'
import { href, usePractice } from '../context.ts'
import { Tally } from '../course/Tally.tsx'
import { nextLesson } from '../syllabus.ts'
import { isSolved, progress, progressKnown } from '../tracker.ts'
import { MasteryTally } from './MasteryTally.tsx'

function GoOn() {
  const { course } = usePractice()
  const paths = course.lessons.map(({ topic }) => `lesson/${topic}`)
  const next = nextLesson(course, progress.value.solved)
  const known = progressKnown.value

  function action() {
    if (!known) return 'Open your next lesson'
    if (!next) return 'Read the course again'
    return paths.some(isSolved) ? 'Go on with the course' : 'Start the course'
  }

  return (
    <a class="go-on" href={href('lesson')}>
      <strong>
        {action()} <Icon name="arrow" />
      </strong>
      <span class="go-on-lesson">{known && <Text>{(next ?? course.lessons[0])?.title ?? ''}</Text>}</span>
      <Tally paths={paths}>lessons done</Tally>
    </a>
  )
}

function useHasPassed(time: number): boolean {
  const [, setNow] = useState(0)
  const left = time - Date.now()
  useEffect(() => {
    if (left <= 0) return
    const timer = setTimeout(() => setNow(Date.now()), Math.min(left, 60_000))
    return () => clearTimeout(timer)
  })
  return left <= 0
}

function ExamState() {
  const { exam, scores } = progress.value
  const hasRunOut = useHasPassed(exam?.endsAt ?? 0)
  const score = scores.at(-1)

  function state() {
    if (exam && exam.finishedAt === undefined) return hasRunOut ? 'Time is up: see the result' : 'In progress'
    return score ? `Last time: ${score.right} of ${score.of}` : 'Not taken yet'
  }

  return <span class="tally">{progressKnown.value && state()}</span>
}

/** The one thing to do next, and how the learner stands in the others. */
export function Starts() {
  const { lessons, challenges } = usePractice().course
  return (
    <div class="starts">
      <GoOn />
      <div class="standings">
        <a href={href('next')}>
          <strong>Mixed drill</strong>
          <MasteryTally topics={lessons.map(({ topic }) => topic)} />
        </a>
        <a href={href('challenges')}>
          <strong>All challenges</strong>
          <Tally paths={challenges.map(({ id }) => `challenge/${id}`)}>solved</Tally>
        </a>
        <a href={href('exam')}>
          <strong>Mock exam</strong>
          <ExamState />
        </a>
      </div>
    </div>
  )
}
