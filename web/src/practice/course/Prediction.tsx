import { useLayoutEffect, useRef } from 'preact/hooks'
import { Button, OutcomeBadge, Text, useAsync } from '../../ui/index.ts'
import type { OutcomeName } from '../../ui/outcomes.ts'
import { usePractice } from '../context.ts'
import { markCases, predictions, predicts } from '../marking.ts'
import type { Course, Exhibit, Lesson } from '../model.ts'
import { Reason } from '../Reason.tsx'
import { Tick } from '../Tick.tsx'

/** The outcomes that the course has shown up to this lesson: the first should not offer nine. */
function outcomesMet({ lessons, questions, differences }: Course, lesson: Lesson): OutcomeName[] {
  const taught = lessons.slice(0, lessons.indexOf(lesson) + 1)
  const wanted = [...taught, ...questions, ...differences]
    .filter(({ topic }) => taught.some((earlier) => earlier.topic === topic))
    .flatMap(({ exhibit }) => exhibit.cases.map(({ want }) => want))
  return predictions.filter((outcome) => wanted.includes(outcome))
}

interface PredictionProps {
  lesson: Lesson
  /** With no outcome, the learner would rather just see the answer. */
  onPredict: (outcome?: OutcomeName) => void
}

export function Prediction({ lesson, onPredict }: PredictionProps) {
  const { course } = usePractice()
  const [asked] = lesson.exhibit.cases
  return (
    <>
      <h2>Predict first</h2>
      <p>
        <Text>{`${asked?.title} What is the outcome${asked?.of ? ` for \`${asked.of}\`` : ''}?`}</Text>
      </p>
      <div class="row">
        {outcomesMet(course, lesson).map((outcome) => (
          <button key={outcome} type="button" class="prediction" onClick={() => onPredict(outcome)}>
            <OutcomeBadge outcome={outcome} />
          </button>
        ))}
        <Button small variant="quiet" onClick={() => onPredict()}>
          Just show me
        </Button>
      </div>
    </>
  )
}

export function PredictionVerdict({ exhibit, predicted }: { exhibit: Exhibit; predicted: OutcomeName | undefined }) {
  const { connection } = usePractice()
  const mark = useAsync(() => markCases(connection, exhibit.scenario, exhibit.cases), [exhibit]).value?.[0]
  const line = useRef<HTMLParagraphElement>(null)
  // The button that had the focus is gone.
  useLayoutEffect(() => line.current?.focus({ preventScroll: true }), [])
  const right = predicted && mark && predicts(predicted, mark)
  return (
    <p ref={line} class="prediction-verdict" tabIndex={-1} aria-live="polite">
      {mark?.result && (
        <>
          {predicted && <Tick right={right === true} label="" />}{' '}
          <strong>{predicted ? (right ? 'Right.' : 'Not quite.') : 'At the start:'}</strong> <Reason {...mark.result} />
        </>
      )}
    </p>
  )
}
