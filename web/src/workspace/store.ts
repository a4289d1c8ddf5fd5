// Saved scenarios and practice progress. Every function here rejects with a WorkspaceError when storage fails.
import type { Scenario } from '../engine/index.ts'
import { type Call, exclusively } from './connection.ts'
import type { Saved } from './protocol.ts'

export { WorkspaceError } from './error.ts'

const channelName = 'whymatch-workspace'

/** Calls the listener after any write, in this tab or another, until the returned function is called. */
export function onWorkspaceChange(listener: () => void): () => void {
  const channel = new BroadcastChannel(channelName)
  channel.onmessage = () => listener()
  return () => channel.close()
}

function announceChange(): void {
  const channel = new BroadcastChannel(channelName)
  channel.postMessage('changed')
  channel.close()
}

/** A failure is not announced: a listener would try its write again, and so on for ever. */
async function change<T>(task: (call: Call) => Promise<T>): Promise<T> {
  const result = await exclusively(task)
  announceChange()
  return result
}

/** For several writes, of which some may have been made when one fails. */
export const changeInSteps = <T>(task: (call: Call) => Promise<T>) => exclusively(task).finally(announceChange)

export const storedProgress = async (call: Call) => (await call('progress')) ?? undefined

export const readProgress = (): Promise<unknown> => exclusively(storedProgress)

/** Reads, changes and writes under one lock. If `update` throws, nothing is written. */
export function updateProgress<T>(update: (stored: unknown) => T): Promise<T> {
  return change(async (call) => {
    const progress = update(await storedProgress(call))
    await call('setProgress', progress)
    return progress
  })
}

export const listScenarios = () => exclusively((call) => call('list'))

export const readScenario = (name: string) => exclusively((call) => call('read', name))

/** Replaces a scenario of that name only at the given revision. Otherwise both are kept, and the answer has another name. */
export function saveScenario(name: string, scenario: Scenario, revision?: string) {
  const saved = new Date().toISOString()
  return change((call) => call('save', { ...scenario, name, saved, revision }))
}

export const renameScenario = (from: string, to: string) => change((call) => call('rename', { from, to }))

/** Resolves to what restoreScenario needs, unless the scenario was unreadable. */
export const deleteScenario = (name: string) => change((call) => call('delete', name))

export const restoreScenario = (deleted: Saved) => change((call) => call('save', deleted))

export const exportWorkspace = () => exclusively((call) => call('export'))

/** Never replaces a scenario, and passes over one that is here already. */
export const addScenarios = (scenarios: Saved[]) => changeInSteps((call) => call('import', scenarios))
