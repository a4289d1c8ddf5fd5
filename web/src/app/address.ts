import { effect } from '@preact/signals'
import { type ExampleInfo, loadExample } from '../assets/examples.ts'
import { messageOf } from '../engine/errors.ts'
import type { Scenario } from '../engine/index.ts'
import { textInQuery } from '../link/error.ts'
import { isScenarioLink, LinkError, type Opened, openLink } from '../link/index.ts'
import { linkSources } from '../link/sources.ts'
import type { Session } from '../playground/session.ts'
import { sameScenario } from '../playground/sources.ts'
import { emptyEntry, entryFor, replaceEntry, snapshotInHistory } from './entry.ts'
import { aboutExample } from './examples.ts'
import { route, routeOf } from './route.ts'

/** Safari refuses more than 100 changes of address in 30 seconds. */
const writeEveryMs = 400
/** How long the address may be behind the editors. Then it is emptied until the engine has checked them. */
const longestLagMs = 1000
/** How long the first paint waits for a link, so that another scenario does not flash by before it. */
const patienceMs = 300

const fromLink = { title: 'From a link' }

/** The fragment that is being opened, or could not be. It stays as it was given. */
let given: string | undefined

/** The fragment, if it follows the editors and so holds nothing newer than they do. */
export const followingFragment = () => (location.hash === given ? undefined : location.hash)

const showsPlayground = () => routeOf(location.hash).view === 'playground'

const isOursToWrite = () => followingFragment() !== undefined && showsPlayground()

const noScenario = () =>
  new LinkError(
    'not-found',
    'This link holds no scenario, so the editors are as they were. After its `#`, a link has `v1=`, `policy=` or `example=`.',
  )

/** Keeps the address and the editors in step. */
class Address {
  readonly #session: Session
  #opening = false
  /** The fragment that was last opened or written, and the texts that it stands for. */
  #current: { fragment: string; scenario: Scenario; redacted?: boolean } | undefined
  /** Stands for the write that is under way. One that finds another here has been given up. */
  #writing: symbol | undefined
  #writeTimer: ReturnType<typeof setTimeout> | undefined
  #lagTimer: ReturnType<typeof setTimeout> | undefined

  constructor(session: Session) {
    this.#session = session
  }

  async open(): Promise<void> {
    const { hash } = location
    const session = this.#session
    this.#writing = undefined
    // Enter in the address bar must not swap the real texts for their placeholders.
    const isPresent = this.#isCurrent() && this.#current?.redacted && !snapshotInHistory()
    if (/^#?\/?$/.test(hash) || !showsPlayground() || isPresent) return this.#writeSoon()
    given = hash
    this.#opening = true
    const waiting = { text: 'Opening the link…' }
    const slow = setTimeout(() => (session.message.value = waiting), patienceMs)
    try {
      const opened = await openLink(hash, linkSources(session.connection.engine))
      const example = opened?.example ? await loadExample(opened.example) : undefined
      if (hash !== location.hash) return
      if (!opened) throw noScenario()
      this.#show(opened, example)
    } catch (error) {
      if (hash !== location.hash) return
      const retry = error instanceof LinkError ? undefined : { label: 'Retry', run: () => this.open() }
      session.message.value = { text: messageOf(error), severity: 'error', action: retry }
    } finally {
      clearTimeout(slow)
      if (session.message.peek() === waiting) session.message.value = undefined
      if (given === hash) this.#opening = false
    }
  }

  #show({ scenario, picked, notes }: Opened, example: ExampleInfo | undefined): void {
    const session = this.#session
    // Our own address comes back after a reload or the Back button, and must not disown the text.
    const real = snapshotInHistory()
    const kept = [session.snapshot(), ...session.earlier.peek()]
    const own = kept.find((snapshot) => sameScenario(snapshot.scenario, real?.scenario ?? scenario)) ?? real
    if (example) session.open(scenario, aboutExample(example))
    else if (own) session.restore(own)
    else session.open(scenario, fromLink)
    session.pick(picked)
    session.message.value = notes.length > 0 ? { text: notes.join(' ') } : undefined

    // From here on it follows the editors, which also takes a link's secrets out of it.
    given = undefined
    this.#opening = false
    this.#writing = undefined
    this.#current = { fragment: location.hash, scenario: session.scenario.peek() }
    this.#writeSoon()
  }

  follow(): void {
    const session = this.#session
    // Unlike hashchange, it also tells of two entries whose texts differ only in a secret.
    addEventListener('popstate', () => this.open())
    effect(() => {
      void [session.scenario.value, session.about.value]
      if (!this.#opening) given = undefined
      this.#writeSoon()
    })
    for (const signal of [route, session.picked, session.evaluation.pending]) signal.subscribe(() => this.#writeSoon())
  }

  #isCurrent(): boolean {
    return this.#current?.fragment === location.hash && this.#current.scenario === this.#session.scenario.peek()
  }

  #writeSoon(): void {
    this.#writeTimer ??= setTimeout(() => this.#write(), writeEveryMs)
    this.#lagTimer ??= setTimeout(() => this.#emptyIfBehind(), longestLagMs)
  }

  /** Rewrites the present history entry, so that typing adds none. */
  async #write(): Promise<void> {
    const write = Symbol()
    const scenario = this.#session.scenario.peek()
    this.#writing = write
    this.#writeTimer = undefined
    const entry = await entryFor(this.#session).catch(() => undefined)
    if (!entry || this.#writing !== write || !isOursToWrite()) return
    replaceEntry(entry)
    this.#current = { fragment: location.hash, scenario, redacted: entry.snapshot !== undefined }
    clearTimeout(this.#lagTimer)
    this.#lagTimer = undefined
    if (!this.#isCurrent()) this.#writeSoon()
  }

  #emptyIfBehind(): void {
    this.#lagTimer = undefined
    if (!this.#isCurrent() && location.hash !== '' && isOursToWrite()) replaceEntry(emptyEntry)
  }
}

/** Takes a scenario out of the query, where every later address would carry it, secrets and all. */
function takeMisplacedLink(): string | undefined {
  const { pathname, search, hash } = location
  if (!isScenarioLink(search)) return undefined
  history.replaceState(history.state, '', pathname + hash)
  return search.replace('?', '#')
}

function offerMisplacedLink({ message }: Session, fragment: string): void {
  const text = [message.peek()?.text, textInQuery].filter(Boolean).join(' ')
  message.value = { text, severity: 'warning', action: { label: 'Open it', run: () => location.assign(fragment) } }
}

/** After a reload the draft is newer than the address, which is then not opened. */
export async function followAddress(session: Session, reloaded: boolean): Promise<void> {
  const address = new Address(session)
  const misplaced = takeMisplacedLink()
  address.follow()
  const opening = reloaded ? Promise.resolve() : address.open()
  if (misplaced) void opening.then(() => offerMisplacedLink(session, misplaced))
  await Promise.race([opening, new Promise((resolve) => setTimeout(resolve, patienceMs))])
}
