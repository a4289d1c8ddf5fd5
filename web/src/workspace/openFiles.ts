import { messageOf } from '../engine/errors.ts'
import type { Scenario, Source } from '../engine/index.ts'
import { sources } from '../engine/sources.ts'
import type { Message, Session } from '../playground/session.ts'
import { bySource } from '../playground/sources.ts'
import { count } from '../ui/index.ts'
import { importAll } from './actions.ts'
import { checkSize, filesIn, type Given, isHidden, readText } from './folder.ts'
import { readScenarioFile } from './scenarioFile.ts'

const manifestName = /(^|\/)kyverno-test\.ya?ml$/
const mostNotes = 3
/** A repository has thousands of files, and a test needs the larger engine. */
const patienceMs = 500

interface Read {
  name: string
  stray: boolean
  text: string
  /** If the file is a downloaded scenario. */
  scenario: Scenario | undefined
}

/** Fills the editors from files, or imports an export. If one of them cannot be read, nothing changes and a message says why. */
export async function openFiles(session: Session, items: (File | FileSystemEntry)[], into?: Source): Promise<void> {
  const complain = (error: unknown, action?: Message['action']) => {
    session.message.value = { text: messageOf(error), severity: 'error', action }
  }
  const waiting = { text: 'Opening the files…' }
  const slow = setTimeout(() => (session.message.value = waiting), patienceMs)
  try {
    const files = (await Promise.all(items.map((item) => filesIn(item)))).flat()
    const manifests = files.map(({ name }) => name).filter((name) => manifestName.test(name))
    manifests.sort((a, b) => a.localeCompare(b))
    const visible = files.filter((file) => !isHidden(file))
    if (manifests.length === 0) return await openAsTheyAre(session, visible, into)

    const { openFolder } = await import('../suite/open.ts')
    const instead = { label: 'Open without the test', run: () => openAsTheyAre(session, visible, into).catch(complain) }
    await openFolder(session, { files, manifests }).catch((error) => complain(error, instead))
  } catch (error) {
    complain(error)
  } finally {
    clearTimeout(slow)
    if (session.message.peek() === waiting) session.message.value = undefined
  }
}

async function openAsTheyAre(session: Session, files: Given[], into?: Source): Promise<void> {
  const first = files[0]?.file
  if (first && files.length === 1 && (await isExport(first))) {
    session.message.value = await importAll(first)
    return
  }
  checkSize(files)
  await fill(session, await Promise.all(files.map(read)), into)
}

const isExport = async (file: File) => /^\{\s*"format":\s*"whymatch-workspace"/.test(await file.slice(0, 100).text())

const read = (given: Given): Promise<Read> =>
  readText(given, (text) => ({ name: given.name, stray: given.stray, text, scenario: readScenarioFile(text) }))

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
