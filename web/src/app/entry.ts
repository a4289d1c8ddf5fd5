// What the page writes into its entry of the browser's history.
import { exampleFragment, writeLink } from '../link/index.ts'
import type { Session } from '../playground/session.ts'
import type { Snapshot } from '../playground/snapshots.ts'
import { sameScenario } from '../playground/sources.ts'

/** Browsers refuse or drop an address of a few million characters. */
const longestAddress = 1_000_000

export interface Entry {
  address: string
  /** The real texts, if the address has placeholders. Back finds them; a copy of the address does not. */
  snapshot?: Snapshot
}

/** For texts that have no address, where an older one would be a wrong one. */
export const emptyEntry: Entry = { address: '#' }

/** Undefined while the engine has not answered, because only it can check the texts for secrets. */
export async function entryFor(session: Session): Promise<Entry | undefined> {
  const snapshot = session.snapshot()
  const picked = session.picked.peek()
  const example = snapshot.edited ? undefined : snapshot.about?.example
  if (example) return { address: exampleFragment(example, picked) }
  if (session.evaluation.pending.peek()) return undefined
  const engine = await session.connection.engine()
  const { scenario } = await engine.call('redact', {}, snapshot.scenario)
  const address = await writeLink(location.href, scenario, picked)
  if (address.length > longestAddress) return emptyEntry
  return sameScenario(scenario, snapshot.scenario) ? { address } : { address, snapshot }
}

export function replaceEntry({ address, snapshot }: Entry): void {
  history.replaceState(snapshot ? { snapshot } : null, '', address)
}

export const snapshotInHistory = (): Snapshot | undefined => history.state?.snapshot
