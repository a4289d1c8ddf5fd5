import { messageOf } from '../engine/errors.ts'
import type { Scenario, Source } from '../engine/index.ts'
import { sources } from '../engine/sources.ts'
import type { Session } from '../playground/session.ts'
import { bySource } from '../playground/sources.ts'
import { count } from '../ui/index.ts'
import { importAll } from './actions.ts'
import { decodeText } from './decodeText.ts'
import { filesIn, type Given } from './folder.ts'
import { readScenarioFile } from './scenarioFile.ts'

/** Three texts at their limit. The engine tells of one that is over its own. */
const mostBytes = 24 << 20
const mostNotes = 3

interface Read {
  name: string
  stray: boolean
  text: string
  /** If the file is a downloaded scenario. */
  scenario: Scenario | undefined
}

/** Fills the editors from files, or imports an export. If one of them cannot be read, nothing changes and a message says why. */
export async function openFiles(session: Session, items: (File | FileSystemEntry)[], into?: Source): Promise<void> {
  try {
    const files = (await Promise.all(items.map((item) => filesIn(item)))).flat()
    const first = files[0]?.file
    if (first && files.length === 1 && (await isExport(first))) {
      session.message.value = await importAll(first)
      return
    }
    if (files.reduce((total, { file }) => total + file.size, 0) > mostBytes) {
      throw new Error('That is too large to open: one text can hold 8 MiB.')
    }
    await fill(session, await Promise.all(files.map(read)), into)
  } catch (error) {
    session.message.value = { text: messageOf(error), severity: 'error' }
  }
}

const isExport = async (file: File) => /^\{\s*"format":\s*"whymatch-workspace"/.test(await file.slice(0, 100).text())

async function read({ file, name, stray }: Given): Promise<Read> {
  try {
    const text = decodeText(new Uint8Array(await file.arrayBuffer()))
    return { name, stray, text, scenario: readScenarioFile(text) }
  } catch (error) {
    throw new Error(`“${name}” was not opened. ${messageOf(error)}`)
  }
}

async function fill(session: Session, files: Read[], into?: Source): Promise<void> {
  const [only] = files.length === 1 ? files : []
  const title = only?.name ?? count(files.length, 'file')
  if (only?.scenario) return session.open(only.scenario, { title })

  const engine = await session.connection.engine()
  const sorted = await engine.call(
    'sort',
    files.map(({ name, text, stray }) => ({ name, text, stray, into: only && into })),
    session.scenario.peek(),
  )
  const { scenario } = sorted
  const leftOut = [...new Set([...sorted.missed, ...sorted.leftOut])]
  const filled = sources.filter((source) => scenario[source] !== '')
  const more = leftOut.length > mostNotes ? [`And ${leftOut.length - mostNotes} more.`] : []
  const notes = leftOut.length > 0 ? ['Left out:', ...leftOut.slice(0, mostNotes), ...more] : []
  if (filled.length === 0) throw new Error([`There is nothing to open in ${title}.`, ...notes].join(' '))

  if (scenario.policy && scenario.request) {
    session.open(scenario, { title })
    if (notes.length > 0) session.message.value = { text: notes.join(' ') }
    return
  }
  // Half of a question joins the other half, which is in the editors already.
  const present = session.scenario.peek()
  session.applyScenario(
    bySource((source) => scenario[source] || present[source]),
    [`Opened ${title} as the ${filled.join(' and the ')}.`, ...notes].join(' '),
  )
}
