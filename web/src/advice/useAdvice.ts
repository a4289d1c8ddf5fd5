import { useEffect, useRef } from 'preact/hooks'
import type { Engine } from '../engine/index.ts'
import { type Async, useAsync } from '../ui/useAsync.ts'
import type { AdviceProps } from './props.ts'

/** The engine answers one question at a time, so advice waits for a pause in the typing. */
const pauseMs = 200

export interface Advice<T> extends Async<T> {
  /** The value is about the texts in the editors, so it can be applied to them. */
  current: boolean
}

/** Asks about an answered scenario, without getting in the way of the next keystroke. A long question takes the `background` engine. */
export function useAdvice<T>(
  { session, scenario }: Pick<AdviceProps, 'session' | 'scenario'>,
  ask: (engine: Engine) => Promise<T>,
  inputs: readonly unknown[],
  which: 'engine' | 'background' = 'engine',
): Advice<T> {
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined)
  const asking = useRef<Promise<T>>(undefined)
  useEffect(() => () => clearTimeout(timer.current), [])
  const advice = useAsync(async () => {
    // Of the questions that come up while one is being answered, only the last is asked.
    await Promise.allSettled([asking.current])
    clearTimeout(timer.current)
    await new Promise((resume) => {
      timer.current = setTimeout(resume, session.edited.peek() ? pauseMs : 0)
    })
    asking.current = session.connection[which]().then(ask)
    return asking.current
  }, [scenario, ...inputs])
  return { ...advice, current: !advice.pending && session.scenario.value === scenario }
}
