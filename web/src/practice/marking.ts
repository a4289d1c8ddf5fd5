import type { Scenario } from '../engine/index.ts'
import type { Connection } from '../playground/connection.ts'
import type { Case, Mark } from './model.ts'

/** Has the engine judge a policy and a cluster against each case. */
export async function markCases(connection: Connection, { policy, cluster }: Scenario, cases: Case[]): Promise<Mark[]> {
  return (await connection.engine()).call('mark', { cases }, { policy, cluster, request: '' })
}
