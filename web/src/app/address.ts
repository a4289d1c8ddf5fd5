import { effect } from '@preact/signals'
import { examples } from '../assets/examples.ts'
import { messageOf } from '../engine/errors.ts'
import { isScenarioLink, LinkError, type Opened, openLink, writeLink } from '../link/index.ts'
import { linkSources } from '../link/sources.ts'
import type { Session } from '../playground/session.ts'
import { sameScenario } from '../playground/sources.ts'
import { aboutExample } from './examples.ts'
import { route } from './route.ts'

/** Safari refuses more than 100 changes of address in 30 seconds. */
const writeEveryMs = 400
/** How long the first paint waits for a link, so that another scenario does not flash by before it. */
const patienceMs = 300
/** Browsers refuse or drop an address of a few million characters. */
const longestAddress = 1_000_000

const fromLink = { title: 'From a link' }

/** The fragment that is being opened, or could not be. It stays as it was given. */
let given: string | undefined

/** The fragment, if it follows the editors and so holds nothing newer than they do. */
export const followingFragment = () => (location.hash === given ? undefined : location.hash)

/** Keeps the address and the editors in step. */
class Address {
  readonly #session: Session
  #opening = false
  #timer: ReturnType<typeof setTimeout> | undefined

  constructor(session: Session) {
    this.#session = session
  }

  async open(): Promise<void> {
    const { hash } = location
    const session = this.#session
    if (!isScenarioLink(hash)) return this.#writeSoon()
    given = hash
    this.#opening = true
    const waiting = { text: 'Opening the link…' }
    const slow = setTimeout(() => (session.message.value = waiting), patienceMs)
    try {
      const opened = await openLink(hash, linkSources(session.connection.engine))
      if (!opened || hash !== location.hash) return
      this.#show(opened)
      session.message.value = opened.notes.length > 0 ? { text: opened.notes.join(' ') } : undefined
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

  #show({ scenario, example: name }: Opened): void {
    const session = this.#session
    const example = examples.find((other) => other.name === name)
    // Our own address comes back after a reload or the Back button, and must not disown the text.
    const own = [session.snapshot(), ...session.earlier.peek()].find((kept) => sameScenario(kept.scenario, scenario))
    if (example) session.open(scenario, aboutExample(example))
    else if (own) session.restore(own)
    else session.open(scenario, fromLink)
  }

  follow(): void {
    addEventListener('hashchange', () => this.open())
    effect(() => {
      void [this.#session.scenario.value, this.#session.about.value]
      if (!this.#opening) given = undefined
      this.#writeSoon()
    })
    route.subscribe(() => this.#writeSoon())
  }

  #writeSoon(): void {
    this.#timer ??= setTimeout(() => this.#write(), writeEveryMs)
  }

  /** Rewrites the present history entry, so that typing adds none. */
  async #write(): Promise<void> {
    const [before, scenario] = [location.hash, this.#session.scenario.peek()]
    const address = await addressOf(this.#session)
    const ours = followingFragment() === before && route.peek().view === 'playground'
    if (ours) history.replaceState(null, '', address)
    this.#timer = undefined
    if (scenario !== this.#session.scenario.peek()) this.#writeSoon()
  }
}

async function addressOf(session: Session): Promise<string> {
  const example = session.edited.peek() ? undefined : session.about.peek()?.example
  if (example) return `#example=${encodeURIComponent(example)}`
  // Texts past a link's limits have no address, and an older one would be a wrong one.
  const link = await writeLink(location.href, session.scenario.peek()).catch(() => '#')
  return link.length > longestAddress ? '#' : link
}

/** After a reload the draft is newer than the address, which is then not opened. */
export async function followAddress(session: Session, reloaded: boolean): Promise<void> {
  const address = new Address(session)
  address.follow()
  if (!reloaded) await Promise.race([address.open(), new Promise((resolve) => setTimeout(resolve, patienceMs))])
}
