import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import { Button, CopyButton, Icon, useAsync } from '../../ui/index.ts'
import { href, usePractice } from '../context.ts'
import { MasteryMeter } from '../course/MasteryMeter.tsx'
import { exerciseOn } from '../mastery.ts'
import type { Course } from '../model.ts'
import { NotFound, Page, Waiting } from '../Page.tsx'
import { neediestIn, nextPath } from '../scope.ts'
import { progress, progressKnown, record } from '../tracker.ts'
import { redirect, remember, thisVisit } from '../visit.ts'
import { ExerciseView } from './ExerciseView.tsx'
import { type Exercise, isRight, loadExercise } from './exercise.ts'
import { ScopePicker } from './ScopePicker.tsx'

/** Chooses an exercise and takes its place in the history. */
export function NextDrill({ scope }: { scope: string }) {
  const { course } = usePractice()
  const known = progressKnown.value
  const lesson = neediestIn(scope, course, progress.peek())
  useLayoutEffect(() => {
    if (known && lesson) redirect(exerciseOn(course, progress.peek(), lesson, Math.random), { scope })
  }, [known])
  return known && !lesson ? <NotFound /> : <Waiting />
}

/** Drills go on without end. A question that was opened from a list leads to the one after it. */
function pathAfter({ question }: Exercise, { questions }: Course): string {
  const { scope } = thisVisit()
  if (!question || scope !== undefined) return nextPath(scope ?? '')
  const next = questions[questions.indexOf(question) + 1]
  return next ? `question/${next.id}` : 'questions'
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
      <a ref={link} class="button primary" href={href(pathAfter(exercise, course))}>
        Next <Icon name="arrow" />
      </a>
      <MasteryMeter topic={exercise.topic} />
    </div>
  )
}

function Attempt({ exercise }: { exercise: Exercise }) {
  const { answer } = thisVisit()
  const [chosen, setChosen] = useState(answer ?? [])
  const [marked, setMarked] = useState(answer !== undefined)
  const { path, topic } = exercise

  function check() {
    if (marked || chosen.length === 0) return
    setMarked(true)
    remember({ answer: chosen })
    const right = isRight(exercise, chosen)
    // Someone who opens the link again has just seen the answer, so it adds nothing to their mastery.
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
      <ScopePicker first={thisVisit().scope ?? ''} />
      <CopyButton text={location.href}>Copy link</CopyButton>
      <a class="button quiet" href={href('questions')}>
        All questions
      </a>
    </>
  )
  return (
    <Page title={path.startsWith('drill/') ? 'Drill' : 'Concept question'} actions={actions} class="drill-page">
      {exercise ? <Attempt exercise={exercise} /> : <Waiting on={loading} />}
    </Page>
  )
}
