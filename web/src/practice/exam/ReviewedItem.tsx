import { Icon } from '../../ui/index.ts'
import { href } from '../context.ts'
import { ExerciseView } from '../exercise/ExerciseView.tsx'
import { Page } from '../Page.tsx'
import type { Exam } from '../progress.ts'
import { ItemNav, WithExercise } from './ExamItem.tsx'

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
