import { useState } from 'preact/hooks'
import { Button } from '../../ui/index.ts'
import { Waiting } from '../Page.tsx'
import type { Exam } from '../progress.ts'
import { progress, progressKnown } from '../tracker.ts'
import { Introduction } from './Introduction.tsx'
import { Review } from './Review.tsx'
import { ReviewedItem } from './ReviewedItem.tsx'
import { Sitting } from './Sitting.tsx'

/** The results stay until the next exam has really started. */
function Finished({ exam }: { exam: Exam }) {
  const [wantsAnother, setWantsAnother] = useState(false)
  if (wantsAnother) {
    return <Introduction actions={<Button onClick={() => setWantsAnother(false)}>Back to your results</Button>} />
  }
  return (
    <Review exam={exam}>
      <Button variant="primary" onClick={() => setWantsAnother(true)}>
        Sit another exam
      </Button>
    </Review>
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
  return <Finished exam={exam} />
}
