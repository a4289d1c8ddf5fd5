import type { ComponentChildren } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import { Button, Text } from '../../ui/index.ts'
import { ChoiceLabel } from '../ChoiceLabel.tsx'
import type { Choice, Lesson } from '../model.ts'
import { Tick } from '../Tick.tsx'

/** A lesson conceals its answer until the learner has predicted it, or comes back to a text that they have changed. */
export function usePrediction(textHasChanged: boolean) {
  // Once it has been shown, the answer stays, also when the text is back at its start.
  const resumed = useRef(false)
  resumed.current ||= textHasChanged
  const [prediction, setPrediction] = useState<{ choice: Choice | undefined }>()
  const predict = (choice?: Choice) => setPrediction({ choice })
  return { concealed: !resumed.current && !prediction, prediction, predict }
}

interface PredictionProps {
  prediction: Lesson['prediction']
  /** A sentence to put before the question. */
  about?: string | undefined
  /** With no choice, the learner would rather just see the answer. */
  onPredict: (choice?: Choice) => void
}

export function Prediction({ prediction: { ask, choices }, about = '', onPredict }: PredictionProps) {
  return (
    <>
      <h2>Predict first</h2>
      <p>
        <Text>{`${about} ${ask}`}</Text>
      </p>
      <div class="row">
        {choices.map((choice, index) => (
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

/** `right` is undefined if nothing was predicted. The line is empty until the children bring the reason. */
export function Verdict({ right, children }: { right: boolean | undefined; children: ComponentChildren }) {
  const line = useRef<HTMLParagraphElement>(null)
  // The button that had the focus is gone.
  useLayoutEffect(() => line.current?.focus({ preventScroll: true }), [])
  return (
    <p ref={line} class="prediction-verdict" tabIndex={-1} aria-live="polite">
      {children && (
        <>
          {right !== undefined && <Tick right={right} label="" />}{' '}
          <strong>{right === undefined ? 'At the start:' : right ? 'Right.' : 'Not quite.'}</strong> {children}
        </>
      )}
    </p>
  )
}
