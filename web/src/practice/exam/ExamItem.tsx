import type { ComponentChildren } from 'preact'
import { Notice, useAsync } from '../../ui/index.ts'
import { href, usePractice } from '../context.ts'
import { type Exercise, loadExercise } from '../exercise/exercise.ts'
import { Waiting } from '../Page.tsx'
import type { Exam, ExamItem } from '../progress.ts'

/** Loads an item's exercise for its children. */
export function WithExercise({
  item,
  children,
}: {
  item: ExamItem
  children: (exercise: Exercise) => ComponentChildren
}) {
  const { course, connection } = usePractice()
  const loading = useAsync(() => loadExercise(item.exercise, course, connection), [item.exercise])
  if (loading.pending || loading.error) return <Waiting on={loading} />
  return loading.value ? (
    children(loading.value)
  ) : (
    <Notice>This version of whymatch does not have this question.</Notice>
  )
}

function stateOf({ right, chosen }: ExamItem): string {
  if (right !== undefined) return right ? 'right' : 'wrong'
  return chosen.length > 0 ? 'answered' : 'blank'
}

export function ItemNav({ exam, index }: { exam: Exam; index: number }) {
  return (
    <nav class="exam-items" aria-label="Questions">
      {exam.items.map((item, at) => (
        <a
          key={at}
          href={href(`exam/${at + 1}`)}
          data-state={stateOf(item)}
          data-flagged={item.flagged}
          aria-current={at === index ? 'step' : undefined}
          aria-label={`${at + 1}, ${stateOf(item)}${item.flagged ? ', flagged' : ''}`}
        >
          {at + 1}
        </a>
      ))}
    </nav>
  )
}
