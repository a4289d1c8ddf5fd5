import { signal } from '@preact/signals'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import { Button, CopyButton, Icon, plainText, useAsync } from '../../ui/index.ts'
import { href, usePractice } from '../context.ts'
import { MasteryMeter } from '../course/MasteryMeter.tsx'
import { byNeed, exerciseOn } from '../mastery.ts'
import type { Course, Lesson } from '../model.ts'
import { NotFound, Page, Waiting } from '../Page.tsx'
import { progress, progressKnown, record } from '../tracker.ts'
import { ExerciseView } from './ExerciseView.tsx'
import { type Exercise, isRight, loadExercise } from './exercise.ts'

/** The exercise that NextDrill last chose, and the topic that it kept to. Neither is in a link, which is only that drill. */
const drawn = signal({ path: '', topic: '' })

const nextHref = (topic: string) => href(topic ? `next/${topic}` : 'next')

/** Chooses an exercise and takes its place in the history. */
export function NextDrill({ only }: { only: Lesson | undefined }) {
  const { course } = usePractice()
  const known = progressKnown.value
  useLayoutEffect(() => {
    const lesson = only ?? byNeed(course, progress.peek())[0]
    if (!known || !lesson) return
    const path = exerciseOn(course, progress.peek(), lesson, Math.random)
    drawn.value = { path, topic: only?.topic ?? '' }
    location.replace(href(path))
  }, [known])
  return <Waiting />
}

function TopicPicker() {
  const { course } = usePractice()
  const [topic, setTopic] = useState(drawn.value.topic)
  return (
    <div class="topic-picker">
      <select class="field" aria-label="Topic" value={topic} onChange={(event) => setTopic(event.currentTarget.value)}>
        <option value="">All topics, missed first</option>
        {course.lessons.map((lesson) => (
          <option key={lesson.topic} value={lesson.topic}>
            {plainText(lesson.title)}
          </option>
        ))}
      </select>
      <a class="button" href={nextHref(topic)}>
        New drill
      </a>
    </div>
  )
}

/** Drills go on without end. A question that was opened from a list leads to the one after it. */
function hrefAfter({ path, question }: Exercise, { questions }: Course): string {
  if (!question || path === drawn.value.path) return nextHref(drawn.value.topic)
  const next = questions[questions.indexOf(question) + 1]
  return href(next ? `question/${next.id}` : 'questions')
}

function NextLink({ exercise }: { exercise: Exercise }) {
  const { course } = usePractice()
  const link = useRef<HTMLAnchorElement>(null)
  useLayoutEffect(() => {
    link.current?.focus({ preventScroll: true })
    link.current?.closest('.feedback')?.scrollIntoView({ block: 'nearest' })
  }, [])
  return (
    <div class="row">
      <a ref={link} class="button primary" href={hrefAfter(exercise, course)}>
        Next <Icon name="arrow" />
      </a>
      <MasteryMeter topic={exercise.topic} />
    </div>
  )
}

function Attempt({ exercise }: { exercise: Exercise }) {
  const [chosen, setChosen] = useState<number[]>([])
  const [marked, setMarked] = useState(false)
  const { path, topic } = exercise

  function check() {
    if (marked || chosen.length === 0) return
    setMarked(true)
    const right = isRight(exercise, chosen)
    // Someone who reloads has just seen the answer, so it adds nothing to their mastery.
    const repeated = progress.peek().answers[topic]?.at(-1)?.exercise === path
    record({
      answers: repeated ? {} : { [topic]: [{ exercise: path, right, at: Date.now() }] },
      solved: right && exercise.question ? [path] : [],
    })
  }

  return (
    <ExerciseView exercise={exercise} chosen={chosen} marked={marked} onChoose={setChosen} onSubmit={check}>
      {marked ? (
        <NextLink exercise={exercise} />
      ) : (
        <div class="row">
          <Button type="submit" variant="primary" disabled={chosen.length === 0}>
            Check
          </Button>
          <span class="key-hint">Number keys choose, and Enter checks.</span>
        </div>
      )}
    </ExerciseView>
  )
}

export function DrillPage({ path }: { path: string }) {
  const { course, connection } = usePractice()
  const loading = useAsync(() => loadExercise(path, course, connection), [path])
  const exercise = loading.value
  if (!exercise && !loading.pending && !loading.error) return <NotFound />
  const actions = (
    <>
      <TopicPicker />
      <CopyButton text={location.href}>Copy link</CopyButton>
    </>
  )
  return (
    <Page title={path.startsWith('drill/') ? 'Drill' : 'Concept question'} actions={actions}>
      {exercise ? <Attempt exercise={exercise} /> : <Waiting on={loading} />}
    </Page>
  )
}
