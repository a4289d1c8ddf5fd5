import type { Scenario } from '../engine/index.ts'
import type { Connection } from '../playground/connection.ts'
import { type OutcomeName, outcomes } from '../ui/outcomes.ts'
import type { Case, Mark } from './model.ts'

/** Has the engine judge a policy and a cluster against each case. */
export async function markCases(connection: Connection, { policy, cluster }: Scenario, cases: Case[]): Promise<Mark[]> {
  return (await connection.engine()).call('mark', { cases }, { policy, cluster, request: '' })
}

/** `unknown` needs outside data, which no exercise lacks, and `not-reached` a second rule, which no drill has. */
const neverAsked: OutcomeName[] = ['unknown', 'not-reached']

/** What a prediction can be. A stored exam holds positions in this list. */
export const predictions = (Object.keys(outcomes) as OutcomeName[]).filter((outcome) => !neverAsked.includes(outcome))

/** A request that is not matched is often not sent either, and saying so is no mistake. */
export function predicts(prediction: OutcomeName, { result }: Mark): boolean {
  return prediction === result?.outcome || prediction === result?.delivery
}

export function wantedOf({ want, of }: Case): string {
  const wanted =
    { spared: 'left alone', applies: 'selected' }[want] ?? outcomes[want as OutcomeName].label.toLowerCase()
  return `Must be ${wanted}${of ? ` by \`${of}\`` : ''}.`
}

/** Names the way in which a case went wrong. */
export function failureOf({ want, of }: Case, { result }: Mark): string {
  if (!result) return of ? `There is no rule or policy named \`${of}\`.` : 'There is no rule that can be read.'
  if (result.outcome === 'invalid-policy') return 'The policy is refused.'
  if (result.outcome === 'error' || result.outcome === 'unknown') return 'This request could not be judged.'
  if (result.outcome === 'applies') return 'This request was wrongly caught.'
  return want === 'applies' ? 'This request got through.' : 'This request was spared in the wrong way.'
}
