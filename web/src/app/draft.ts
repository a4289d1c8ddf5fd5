// What was typed outlives a reload in the tab's own storage, and a closed tab in the browser's.
import { firstExample } from '../assets/examples.ts'
import type { Connection } from '../playground/connection.ts'
import { createSession, type Session } from '../playground/session.ts'
import type { Snapshot } from '../playground/snapshots.ts'
import { sources } from '../playground/sources.ts'
import { followingFragment } from './address.ts'
import { aboutExample } from './examples.ts'
import { recall, remember, type Store } from './storage.ts'

const key = 'draft.v1'
const pauseMs = 500

interface Draft extends Snapshot {
  earlier: readonly Snapshot[]
  /** The fragment when the draft was written, unless that was a link which a reload must open again. */
  address: string | undefined
}

const isWhole = (snapshot: Snapshot | null) =>
  sources.every((source) => typeof snapshot?.scenario?.[source] === 'string')

function readDraft(store: Store): Draft | undefined {
  const draft = recall(store, key) as Draft | null
  if (!draft || !isWhole(draft)) return undefined
  return { ...draft, earlier: Array.isArray(draft.earlier) ? draft.earlier.filter(isWhole) : [] }
}

/** Starts from the draft, or from the first example. `reloaded` means that the address holds nothing newer. */
export function resume(connection: Connection): { session: Session; reloaded: boolean } {
  const own = readDraft('sessionStorage')
  const draft = own ?? readDraft('localStorage')
  const session = createSession(connection, firstExample, { about: aboutExample(firstExample) })
  if (draft) {
    session.earlier.value = draft.earlier
    session.restore(draft)
  }
  return { session, reloaded: own?.address === location.hash }
}

export function keepDraft(session: Session): void {
  let timer: ReturnType<typeof setTimeout> | undefined
  let lastShared = session.scenario.peek()

  /** Reports whether the user's work would survive a reload. */
  function save(): boolean {
    const draft: Draft = { ...session.snapshot(), earlier: session.earlier.peek(), address: followingFragment() }
    const holdsWork = [draft, ...draft.earlier].some(({ edited }) => edited)
    // A tab that was only looked at never overwrites what was typed in another.
    if (holdsWork && draft.scenario !== lastShared) remember('localStorage', key, draft)
    lastShared = draft.scenario
    return remember('sessionStorage', key, draft) || !holdsWork
  }

  session.scenario.subscribe(() => {
    clearTimeout(timer)
    timer = setTimeout(save, pauseMs)
  })
  addEventListener('pagehide', save)
  document.addEventListener('visibilitychange', save)
  addEventListener('beforeunload', (event) => {
    if (!save()) event.preventDefault()
  })
}
