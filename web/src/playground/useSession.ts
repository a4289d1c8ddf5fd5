import { useEffect, useMemo } from 'preact/hooks'
import type { Scenario } from '../engine/index.ts'
import type { Connection } from './connection.ts'
import { Session, type SessionOptions } from './session.ts'

/** A session that lives as long as the component, and starts again when it is given other texts. */
export function useSession(connection: Connection, scenario: Scenario, options?: SessionOptions): Session {
  const session = useMemo(
    () => new Session(connection, scenario, options),
    [connection, scenario.policy, scenario.request, scenario.cluster],
  )
  useEffect(() => () => session.dispose(), [session])
  return session
}
