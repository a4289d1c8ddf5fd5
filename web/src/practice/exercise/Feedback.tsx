import type { ComponentChildren } from 'preact'
import { Text } from '../../ui/index.ts'
import { lookOf } from '../ChoiceLabel.tsx'
import { href, lessonOn, usePractice } from '../context.ts'
import { DifferenceCard } from '../course/Differences.tsx'
import { Tick } from '../Tick.tsx'
import { differenceOf, type Exercise, isRight } from './exercise.ts'

interface FeedbackProps {
  exercise: Exercise
  chosen: readonly number[]
  children?: ComponentChildren
}

function headline(exercise: Exercise, chosen: readonly number[]): string {
  if (chosen.length === 0) return 'Not answered.'
  const { options, drill } = exercise
  // A prediction may have two right options, of which the outcome is the first to hold.
  const answer = options.find(({ right, outcome }) => right && outcome === drill?.outcome)
  const label = answer && lookOf(answer)?.label
  if (!isRight(exercise, chosen)) return label ? `No, it is “${label}”.` : 'Not quite.'
  return label && answer !== options[chosen[0] ?? 0] ? `Right, and “${label}” is too.` : 'Right.'
}

export function Feedback({ exercise, chosen, children }: FeedbackProps) {
  const { course } = usePractice()
  const right = isRight(exercise, chosen)
  const difference = differenceOf(exercise, course)
  return (
    <div class="feedback stack" data-right={right}>
      <p class="feedback-headline">
        <Tick right={right} label="" /> {headline(exercise, chosen)}
      </p>
      {exercise.drill?.reason && (
        <p>
          <Text>{exercise.drill.reason}</Text>
        </p>
      )}
      <p>
        <Text>{exercise.point}</Text>
      </p>
      {difference && <DifferenceCard difference={difference} />}
      <p class="muted">
        Lesson:{' '}
        <a href={href(`lesson/${exercise.topic}`)}>
          <Text>{lessonOn(course, exercise.topic)?.title ?? ''}</Text>
        </a>
      </p>
      {children}
    </div>
  )
}
