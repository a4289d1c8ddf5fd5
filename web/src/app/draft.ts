// What was typed outlives a reload in the tab's own storage, and a closed tab in the browser's.
import { computed, signal } from '@preact/signals'
import { firstExample } from '../assets/examples.ts'
import type { Picked } from '../link/index.ts'
import type { Connection } from '../playground/connection.ts'
import { Session } from '../playground/session.ts'
import type { Snapshot } from '../playground/snapshots.ts'
import { isScenario } from '../playground/sources.ts'
import { followingFragment } from './address.ts'
import { aboutExample } from './examples.ts'
import { recall, remember } from './storage.ts'

const key = 'draft.v1'
const pauseMs = 500

/** The browser has refused to store some of the user's work. */
export const unkept = signal(false)

interface Texts extends Snapshot {
  earlier: readonly Snapshot[]
}

/** The browser keeps a list of these, newest first: one for each tab whose texts no other has taken over. */
interface SharedDraft extends Texts {
  /** New with each write. */
  stamp: number
}

interface Claim {
  /** The shared drafts that this tab wrote or started from. It replaces these, and no others. */
  stamps: number[]
  /** It wrote them. */
  wrote?: boolean
}

interface OwnDraft extends Texts, Claim {
  picked?: Picked | undefined
  /** The fragment when the draft was written, unless that was a link which a reload must open again. */
  address: string | undefined
  /** In milliseconds since the epoch. */
  writtenAt: number
}

const isWhole = (snapshot: Snapshot | null) => isScenario(snapshot?.scenario)

const isDraft = (texts: Texts | null) => isWhole(texts) && Array.isArray(texts?.earlier) && texts.earlier.every(isWhole)

function readOwn(): OwnDraft | undefined {
  const draft = recall('sessionStorage', key) as OwnDraft
  return isDraft(draft) && Array.isArray(draft.stamps) ? draft : undefined
}

function readShared(): SharedDraft[] {
  const drafts = recall('localStorage', key)
  return Array.isArray(drafts) ? drafts.filter(isDraft) : []
}

/**
 * Whether the address is one that followed the draft's own editors. A reload takes its address when it
 * begins, and the page that it replaces goes on writing both until the host has answered.
 */
function coversAddress({ address, writtenAt }: OwnDraft): boolean {
  const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[]
  const writtenDuringReload = load?.type === 'reload' && writtenAt >= performance.timeOrigin
  return address === location.hash || (address !== undefined && writtenDuringReload)
}

/** Starts from the drafts, or from the first example. `reloaded` means that the address holds nothing newer. */
export function resume(connection: Connection): { session: Session; reloaded: boolean } {
  const own = readOwn()
  const shared = own ? [] : readShared()
  const [newest, ...others] = shared
  const draft = own ?? newest
  const session = new Session(connection, firstExample, { about: aboutExample(firstExample) })
  if (draft) {
    const typedElsewhere = others.map(({ earlier, stamp, ...snapshot }) => snapshot)
    session.earlier.value = [...typedElsewhere, ...[draft, ...others].flatMap(({ earlier }) => earlier)]
    session.restore(draft)
  }
  const reloaded = own !== undefined && coversAddress(own)
  if (reloaded) session.pick(own.picked)
  keepDraft(session, own ?? { stamps: shared.map(({ stamp }) => stamp) })
  return { session, reloaded }
}

function keepDraft(session: Session, { stamps, wrote = false }: Claim): void {
  let timer: ReturnType<typeof setTimeout> | undefined
  const state = computed(() => [
    session.scenario.value,
    session.about.value,
    session.edited.value,
    session.earlier.value,
  ])
  let lastShared = state.peek()

  /** Reports whether the browser has the texts. */
  function share(texts: Texts, holdsWork: boolean): boolean {
    const shared = readShared()
    const others = shared.filter((draft) => !stamps.includes(draft.stamp))
    const changed = state.peek() !== lastShared && (holdsWork || stamps.length > 0)
    // Another tab started from this one's draft and has replaced it, but here the text is still as it was.
    const takenOver = wrote && holdsWork && others.length === shared.length
    if (!changed && !takenOver) return true
    const draft = { ...texts, stamp: Math.random() }
    const stored = remember('localStorage', key, changed ? [draft, ...others] : [...others, draft])
    if (!stored) return false
    stamps = [draft.stamp]
    wrote = true
    lastShared = state.peek()
    return true
  }

  /** Reports whether a reload would find the texts. */
  function keepForReload(texts: Texts): boolean {
    const address = followingFragment()
    const draft: OwnDraft = { ...texts, picked: session.picked.peek(), address, writtenAt: Date.now(), stamps, wrote }
    const stored = remember('sessionStorage', key, draft)
    // The present text may fit alone. It must then not replace a shared draft that has the earlier ones.
    if (!stored) remember('sessionStorage', key, { ...draft, earlier: [], stamps: [], wrote: false })
    return stored
  }

  function save(): void {
    const texts: Texts = { ...session.snapshot(), earlier: session.earlier.peek() }
    const holdsWork = [texts, ...texts.earlier].some(({ edited }) => edited)
    const isShared = share(texts, holdsWork)
    const survivesReload = keepForReload(texts)
    unkept.value = holdsWork && !(isShared && survivesReload)
  }

  state.subscribe(() => {
    clearTimeout(timer)
    timer = setTimeout(save, pauseMs)
  })
  addEventListener('pagehide', save)
  document.addEventListener('visibilitychange', save)
  addEventListener('beforeunload', (event) => {
    save()
    if (unkept.peek()) event.preventDefault()
  })
}
