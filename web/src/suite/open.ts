import { signal } from '@preact/signals'
import type { SuiteProblem, SuitesTest } from '../engine/index.ts'
import type { Session } from '../playground/session.ts'
import { checkSize, type Given, readText } from '../workspace/folder.ts'

export interface Folder {
  files: readonly Given[]
  /** The paths of the tests among them. */
  manifests: readonly string[]
}

/** The last folder that was opened, for its other tests. A browser forgets it with a reload. */
export const lastFolder = signal<Folder>()

export const placed = ({ at, message }: SuiteProblem) => `\`${at.file}${at.line ? `:${at.line}` : ''}\`: ${message}`

const mostProblems = 3

/** What is wrong with a test that has not opened. */
class Unfit extends Error {}

/** Opens the first of a folder's tests that can be put together. */
export async function openFolder(session: Session, folder: Folder): Promise<void> {
  const faults: Unfit[] = []
  for (const manifest of folder.manifests) {
    try {
      await openTest(session, { manifest, index: 0, files: {} }, folder.files)
      lastFolder.value = folder
      if (faults[0]) session.message.value = { text: faults[0].message, severity: 'warning' }
      return
    } catch (error) {
      if (!(error instanceof Unfit)) throw error
      faults.push(error)
    }
  }
  throw faults[0]
}

/** Stands for the test that was asked for last. Arrow keys in a list ask for one after another. */
let opening: symbol | undefined

/** Puts a test in the editors. Of the files around it, only those that it names are read. */
export async function openTest(session: Session, test: SuitesTest, around: readonly Given[]): Promise<void> {
  const own = Symbol()
  opening = own
  const engine = await session.connection.engine()
  const files = { ...test.files }
  for (;;) {
    const unread = around.map(({ name }) => name).filter((name) => !Object.hasOwn(files, name))
    const { wanted, name, problems, scenario } = await engine.call('openTest', { ...test, files, unread })
    if (opening !== own) return
    if (wanted.length === 0 && !scenario) throw new Unfit(whyUnfit(test.manifest, problems))
    if (wanted.length === 0 && scenario) {
      const title = name ? `Test ${name}` : 'A test'
      session.open(scenario, { title, lesson: test.manifest, test: { ...test, files } })
      // The page runs the test on the editors' texts, so this is the only word of what never got into them.
      if (problems.length > 0) session.message.value = { text: inBrief(problems), severity: 'warning' }
      return
    }
    checkSize(around.filter(({ name }) => wanted.includes(name) || Object.hasOwn(files, name)))
    for (const given of around.filter(({ name }) => wanted.includes(name))) {
      files[given.name] = await readText(given, String)
    }
  }
}

function inBrief(problems: readonly SuiteProblem[]): string {
  const rest = problems.length - mostProblems
  return [...problems.slice(0, mostProblems).map(placed), ...(rest > 0 ? [`And ${rest} more.`] : [])].join(' ')
}

function whyUnfit(manifest: string, problems: readonly SuiteProblem[]): string {
  const problem = problems.find(({ severity }) => severity === 'error') ?? problems[0]
  if (!problem) return `There is no test in \`${manifest}\`.`
  const remedy = problem.code === 'unreadable-file' ? ' Open a folder that holds the test and all that it names.' : ''
  return `A test was not opened. ${placed(problem)}${remedy}`
}
