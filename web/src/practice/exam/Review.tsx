import type { ComponentChildren } from 'preact'
import { Icon, Text } from '../../ui/index.ts'
import { href, lessonOn, usePractice } from '../context.ts'
import { ExerciseView } from '../exercise/ExerciseView.tsx'
import { Page } from '../Page.tsx'
import type { Exam } from '../progress.ts'
import { Tick } from '../Tick.tsx'
import { progress } from '../tracker.ts'
import { ItemNav, WithExercise } from './ExamItem.tsx'
import { clock } from './exam.ts'

export function Review({ exam, children }: { exam: Exam; children: ComponentChildren }) {
  const { course } = usePractice()
  const { items, startedAt, endsAt, finishedAt = endsAt } = exam
  const earlier = progress.value.scores.filter(({ at }) => at < startedAt)
  const actions = (
    <>
      <a class="button" href={href('next')}>
        Drill what you missed
      </a>
      {children}
    </>
  )
  return (
    <Page
      title={`${items.filter(({ right }) => right).length} of ${items.length} right`}
      eyebrow="Mock exam"
      actions={actions}
    >
      <p class="lead">
        {finishedAt >= endsAt ? 'The time ran out.' : `Handed in after ${clock(finishedAt - startedAt)}.`} Open a
        question for its answer, its reason and its scenario.
        {earlier.length > 0 && ` Your earlier scores, newest last: ${earlier.map(({ right }) => right).join(', ')}.`}
      </p>
      <ol class="practice-list exam-review plain-list">
        {items.map(({ right = false, topic, chosen, flagged }, index) => (
          <li key={index}>
            <Tick right={right} />
            <a class="list-title" href={href(`exam/${index + 1}`)}>
              {index + 1}. <Text>{lessonOn(course, topic)?.title ?? topic}</Text>
            </a>
            {flagged && <span class="muted">Flagged</span>}
            {chosen.length === 0 && <span class="muted">Blank</span>}
          </li>
        ))}
      </ol>
    </Page>
  )
}

export function ReviewedItem({ exam, index }: { exam: Exam; index: number }) {
  const item = exam.items[index]
  const nextMiss = exam.items.findIndex(({ right }, at) => at > index && !right)
  const actions = (
    <>
      <a class="button" href={href('exam')}>
        All results
      </a>
      {nextMiss >= 0 && (
        <a class="button primary" href={href(`exam/${nextMiss + 1}`)}>
          Next miss <Icon name="arrow" />
        </a>
      )}
    </>
  )
  return (
    <Page title={`Review of question ${index + 1}`} eyebrow="Mock exam" actions={actions}>
      <ItemNav exam={exam} index={index} />
      {item && (
        <WithExercise key={index} item={item}>
          {(exercise) => <ExerciseView exercise={exercise} chosen={item.chosen} marked />}
        </WithExercise>
      )}
    </Page>
  )
}
