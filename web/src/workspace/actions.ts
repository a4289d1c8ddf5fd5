// What the Saved dialog's buttons do to the workspace and to the editors.

import { messageOf } from '../engine/errors.ts'
import type { About, Message, Session } from '../playground/session.ts'
import { mergeProgress } from '../practice/progress.ts'
import { count } from '../ui/index.ts'
import { decodeText } from './decodeText.ts'
import { download } from './download.ts'
import type { Entry, Saved } from './protocol.ts'
import {
  deleteScenario,
  exportWorkspace,
  importWorkspace,
  readScenario,
  renameScenario,
  saveScenario,
  WorkspaceError,
} from './store.ts'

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
  if (scenario === session.scenario.peek()) session.open(scenario, aboutSaved(entry))
  else if (replaces) session.about.value = aboutSaved(entry)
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

export async function rename(session: Session, from: string, to: string): Promise<string> {
  const name = await renameScenario(from, to)
  const origin = savedOrigin(session)
  if (origin?.name === from) session.about.value = aboutSaved({ ...origin, name })
  return name
}

/** Resolves to what an undo needs. */
export async function remove(session: Session, name: string): Promise<Saved | null> {
  const deleted = await deleteScenario(name)
  // The editors now hold the only copy, which counts as typed text again.
  if (savedOrigin(session)?.name === name) {
    session.restore({ scenario: session.scenario.peek(), edited: true })
  }
  return deleted
}

export async function exportAll(): Promise<Message> {
  const { archive, leftOut } = await exportWorkspace()
  const day = new Date().toISOString().slice(0, 10)
  download(`whymatch-workspace-${day}.json`, 'application/json', `${JSON.stringify(archive, null, 2)}\n`)
  const text = `Exported ${count(archive.scenarios.length, 'scenario')}${archive.progress ? ' and your practice progress' : ''}.`
  return leftOut.length === 0 ? { text } : { text: `${text} Left out: ${leftOut.join(' ')}`, severity: 'warning' }
}

export async function importAll(file: File): Promise<Message> {
  try {
    const text = decodeText(new Uint8Array(await file.arrayBuffer()))
    const { added, renamed, present, progress } = await importWorkspace(text, mergeProgress)
    const sentences = [
      `Imported ${count(added, 'scenario')}${progress ? ' and practice progress' : ''}.`,
      renamed > 0 && `${renamed} got a number, because the name was taken.`,
      present > 0 && `${present} ${present === 1 ? 'was' : 'were'} here already.`,
    ]
    return { text: sentences.filter(Boolean).join(' ') }
  } catch (error) {
    const partly = error instanceof WorkspaceError && error.code === 'full'
    throw new Error(`“${file.name}” could not be imported${partly ? ' in full' : ''}. ${messageOf(error)}`)
  }
}
