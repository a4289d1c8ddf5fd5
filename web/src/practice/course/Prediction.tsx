import { useLayoutEffect, useRef } from 'preact/hooks'
import { Button, Text, useAsync } from '../../ui/index.ts'
import { ChoiceLabel } from '../ChoiceLabel.tsx'
import { usePractice } from '../context.ts'
import { markCases } from '../marking.ts'
import type { Choice, Exhibit, Lesson } from '../model.ts'
import { MarkReason } from '../Reason.tsx'
import { Tick } from '../Tick.tsx'

interface PredictionProps {
  lesson: Lesson
  /** With no choice, the learner would rather just see the answer. */
  onPredict: (choice?: Choice) => void
}

export function Prediction({ lesson: { exhibit, prediction }, onPredict }: PredictionProps) {
  return (
    <>
      <h2>Predict first</h2>
      <p>
        <Text>{`${exhibit.cases[0]?.title} ${prediction.ask}`}</Text>
      </p>
      <div class="row">
        {prediction.choices.map((choice, index) => (
          <button
            key={index}
            type="button"
            class={choice.outcome ? 'prediction' : 'button'}
            onClick={() => onPredict(choice)}
          >
            <ChoiceLabel choice={choice} brief />
          </button>
        ))}
        <Button small variant="quiet" onClick={() => onPredict()}>
          Just show me
        </Button>
      </div>
    </>
  )
}

export function PredictionVerdict({ exhibit, predicted }: { exhibit: Exhibit; predicted: Choice | undefined }) {
  const { connection } = usePractice()
  const mark = useAsync(() => markCases(connection, exhibit.scenario, exhibit.cases), [exhibit]).value?.[0]
  const line = useRef<HTMLParagraphElement>(null)
  // The button that had the focus is gone.
  useLayoutEffect(() => line.current?.focus({ preventScroll: true }), [])
  // A request that is not matched is often not sent either, and saying so is no mistake.
  const right = predicted?.right || (predicted?.outcome !== undefined && predicted.outcome === mark?.result?.delivery)
  return (
    <p ref={line} class="prediction-verdict" tabIndex={-1} aria-live="polite">
      {mark?.result && (
        <>
          {predicted && <Tick right={right} label="" />}{' '}
          <strong>{predicted ? (right ? 'Right.' : 'Not quite.') : 'At the start:'}</strong> <MarkReason mark={mark} />
        </>
      )}
    </p>
  )
}
