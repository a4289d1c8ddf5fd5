import type { Flip } from '../engine/index.ts'
import { OutcomeBadge, plainText, Text } from '../ui/index.ts'
import { Failure } from './Failure.tsx'
import type { AdviceProps } from './props.ts'
import { useAdvice } from './useAdvice.ts'

function changedTexts({ changed }: Flip): string {
  return `Change the ${new Intl.ListFormat('en').format(changed)}`
}

/** The smallest changes that give the selected result another outcome. */
export function Flips(props: AdviceProps) {
  const { session, scenario, index = 0 } = props
  const { value: flips, error, retry, current } = useAdvice(props, (engine) => engine.flips(scenario, index), [index])
  if (error) return <Failure what="What would change it" error={error} retry={retry} />
  if (!flips?.length) return null
  const apply = (flip: Flip) => current && session.applyScenario(flip.scenario, `Changed. ${plainText(flip.title)}.`)
  return (
    <div class="flips">
      <p class="eyebrow">What would change it</p>
      <ul class="plain-list" aria-label="What would change it" aria-busy={!current}>
        {flips.map((flip) => (
          <li key={flip.title}>
            <button type="button" class="flip" aria-disabled={!current} onClick={() => apply(flip)}>
              <span aria-hidden="true">
                <OutcomeBadge outcome={flip.outcome} size="icon" />
              </span>
              <span>
                <Text>{`${flip.title}.`}</Text> <span class="flip-action">{changedTexts(flip)}</span>
              </span>
            </button>
          </li>
        ))}
      </ul>
    </div>
  )
}
