import { useId } from 'preact/hooks'
import { Button, plainText } from '../../ui/index.ts'
import { ChoiceLabel } from '../ChoiceLabel.tsx'
import { Reason } from '../Reason.tsx'
import { Tick } from '../Tick.tsx'
import type { Exercise } from './exercise.ts'

interface ChoicesProps {
  exercise: Exercise
  chosen: readonly number[]
  /** Absent once the answer is in, which shows what was right. */
  onToggle: ((index: number) => void) | undefined
  /** The option whose evidence is in the editors. */
  shown: number | undefined
  onShow: (index: number) => void
}

export function Choices({ exercise: { form, options, ask, several }, chosen, onToggle, shown, onShow }: ChoicesProps) {
  const name = useId()
  return (
    <fieldset class="options">
      <legend class="visually-hidden">{plainText(ask)}</legend>
      {options.map((option, index) => {
        const picked = chosen.includes(index)
        const marked = !onToggle && (picked || option.right)
        const missed = marked && !picked && several
        const evidence = onToggle ? undefined : option.evidence
        if (!onToggle && form === 'predict' && !marked) return null
        return (
          <div
            key={index}
            class="option"
            data-right={marked ? option.right : undefined}
            data-missed={missed || undefined}
          >
            <label>
              <input
                type={several ? 'checkbox' : 'radio'}
                name={name}
                checked={picked}
                disabled={!onToggle}
                onChange={() => onToggle?.(index)}
              />
              <ChoiceLabel choice={option} />
              {marked && (
                <span class="option-note">
                  {(picked || missed) && <span>{picked ? 'Your answer' : 'You missed it'}</span>}
                  <Tick right={option.right} />
                </span>
              )}
              {onToggle && <kbd class="option-key">{index + 1}</kbd>}
            </label>
            {evidence && (
              <p class="option-evidence with-action">
                <span>
                  <Reason {...evidence} />
                </span>
                <Button small aria-pressed={shown === index} onClick={() => onShow(index)}>
                  Show<span class="visually-hidden"> the scenario of option {index + 1}</span>
                </Button>
              </p>
            )}
          </div>
        )
      })}
    </fieldset>
  )
}
