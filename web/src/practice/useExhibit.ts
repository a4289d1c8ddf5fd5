import { useLayoutEffect } from 'preact/hooks'
import type { Scenario } from '../engine/index.ts'
import type { Session } from '../playground/session.ts'
import { useSession } from '../playground/useSession.ts'
import { usePractice } from './context.ts'
import { offerEditors } from './onScreen.ts'

/** A live scenario that hides nothing: its cluster, if it has one, is open. */
export function useExhibit(scenario: Scenario, rule?: string): Session {
  const session = useSession(usePractice().connection, scenario, { rule })
  useLayoutEffect(() => {
    session.clusterOpen.value = scenario.cluster !== ''
    return offerEditors(session)
  }, [session])
  return session
}
