import type { Flip } from '../engine/index.ts'
import { plainText } from '../ui/index.ts'
import type { AdviceProps } from './props.ts'
import { useAdvice } from './useAdvice.ts'

/** The selected result's flips of one kind, and the way to make one, which can be undone. */
export function useFlips(props: AdviceProps, method: 'flips' | 'statusFlips') {
  const { session, scenario, index = 0 } = props
  const advice = useAdvice(props, (engine) => engine[method](scenario, index), [index])
  const apply = (flip: Flip) =>
    advice.current && session.applyScenario(flip.scenario, `Changed. ${plainText(flip.title)}.`)
  return { ...advice, flips: advice.value ?? [], apply }
}

export function changedTexts({ changed }: Flip): string {
  return `Change the ${new Intl.ListFormat('en').format(changed)}`
}
