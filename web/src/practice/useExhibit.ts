import { useLayoutEffect, useMemo } from 'preact/hooks'
import { recall, remember } from '../app/storage.ts'
import type { Scenario } from '../engine/index.ts'
import { sources } from '../engine/sources.ts'
import type { Session } from '../playground/session.ts'
import { sameScenario } from '../playground/sources.ts'
import { useSession } from '../playground/useSession.ts'
import { usePractice } from './context.ts'

/** A live scenario that hides nothing: its cluster, if it has one, is open. */
export function useExhibit(scenario: Scenario, rule?: string): Session {
  const session = useSession(usePractice().connection, scenario, { rule })
  useLayoutEffect(() => {
    session.clusterOpen.value = scenario.cluster !== ''
  }, [session])
  return session
}

function isScenario(value: unknown): value is Scenario {
  return sources.every((source) => typeof (value as Scenario | null)?.[source] === 'string')
}

/** The same for a task. What the learner types is kept under the task's path, and is there on their return. */
export function useAttempt(path: string, start: Scenario, rule?: string) {
  const key = `attempt.${path}`
  const draft = useMemo(() => recall('localStorage', key), [key])
  const session = useExhibit(isScenario(draft) ? draft : start, rule)
  useLayoutEffect(
    () => session.scenario.subscribe((now) => remember('localStorage', key, sameScenario(now, start) ? null : now)),
    [session],
  )
  return { session, changed: !sameScenario(session.scenario.value, start) }
}
