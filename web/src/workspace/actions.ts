// What the Saved dialog's buttons do to the workspace and to the editors.

import { messageOf } from '../engine/errors.ts'
import type { About, Message, Session } from '../playground/session.ts'
import type { Snapshot } from '../playground/snapshots.ts'
import { sameScenario } from '../playground/sources.ts'
import { importText } from './archive.ts'
import { decodeText } from './decodeText.ts'
import type { Entry } from './protocol.ts'
import { describeImport } from './sentences.ts'
import { changeInSteps, deleteScenario, readScenario, renameScenario, restoreScenario, saveScenario } from './store.ts'

/** It travels with the draft, so that a save after a reload still replaces what was opened. */
interface AboutSaved extends About {
  revision?: string
}

const aboutSaved = ({ name, revision }: Entry): AboutSaved => ({
  title: name,
  lesson: 'Saved in this browser.',
  revision,
})

/** The saved scenario that the editors' text came from. */
export function savedOrigin(session: Session): Entry | undefined {
  const about: AboutSaved | undefined = session.about.value
  return about?.revision ? { name: about.title, revision: about.revision } : undefined
}

export async function save(session: Session, typedName: string): Promise<Message> {
  const name = typedName.trim().replace(/\s+/g, ' ')
  const scenario = session.scenario.peek()
  const origin = savedOrigin(session)
  const replaces = origin?.name === name
  const entry = await saveScenario(name, scenario, replaces ? origin.revision : undefined)
  const about = { ...aboutSaved(entry), test: session.about.peek()?.test }
  if (scenario === session.scenario.peek()) session.open(scenario, about)
  else if (replaces) session.about.value = about
  // Asks the browser not to clear the workspace when the disk runs low.
  void navigator.storage.persist()
  if (entry.name === name) return { text: `Saved as “${name}”.` }
  const reason = replaces ? 'was changed in another tab' : 'already holds other text'
  return { text: `“${name}” ${reason}, so both are kept. Yours is “${entry.name}”.`, severity: 'warning' }
}

export async function open(session: Session, name: string): Promise<void> {
  const saved = await readScenario(name)
  session.open(saved, aboutSaved(saved))
}

const openedFrom = (name: string, sessions: Session[]) =>
  sessions.filter((session) => savedOrigin(session)?.name === name)

export async function rename(sessions: Session[], from: string, to: string): Promise<string> {
  const name = await renameScenario(from, to)
  for (const { about } of openedFrom(from, sessions)) about.value = { ...about.peek(), title: name }
  return name
}

/** Takes a delete back, and resolves to the name under which the scenario is there again. */
export type Undo = () => Promise<string>

/** Resolves to undefined if the scenario was unreadable, and so cannot be put back. */
export async function remove(sessions: Session[], name: string): Promise<Undo | undefined> {
  const deleted = await deleteScenario(name)
  const opened = openedFrom(name, sessions).map((session) => ({ session, before: session.snapshot() }))
  // The editors now hold the only copy, which counts as typed text again.
  for (const { session, before } of opened) session.restore({ scenario: before.scenario, edited: true })
  if (!deleted) return undefined
  return async () => {
    const restored = await restoreScenario(deleted)
    for (const { session, before } of opened) reopen(session, before, restored.name)
    return restored.name
  }
}

/** Editors that have since been saved under another name, or given other text, stay as they are. */
function reopen(session: Session, before: Snapshot, name: string): void {
  if (savedOrigin(session) || !sameScenario(before.scenario, session.scenario.peek())) return
  session.restore({ ...before, about: { ...before.about, title: name } })
}

export async function importAll(file: File): Promise<Message> {
  let hasBegun = false
  try {
    const text = decodeText(new Uint8Array(await file.arrayBuffer()))
    const outcome = await changeInSteps((call) => importText(call, text, () => (hasBegun = true)))
    return { text: describeImport(outcome) }
  } catch (error) {
    throw new Error(`“${file.name}” could not be imported${hasBegun ? ' in full' : ''}. ${messageOf(error)}`)
  }
}
