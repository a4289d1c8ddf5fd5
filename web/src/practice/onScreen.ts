// A practice page hides the playground, so Save, Download and dropped files go by what the page shows instead.
import { signal } from '@preact/signals'
import type { Message, Session } from '../playground/session.ts'

const offered = signal<readonly Session[]>([])
let lastUsed: Session | undefined

/** Takes the place of the playground's message. */
export const practiceMessage = signal<Message>()

/** Makes a session known until the returned function is called. */
export function offerEditors(session: Session): () => void {
  const editorsHave = (target: EventTarget | null) =>
    Object.values(session.buffers).some(({ view }) => view?.dom.closest('[data-source]')?.contains(target as Node))
  const noteUse = ({ target }: Event) => {
    if (editorsHave(target)) lastUsed = session
  }
  const listening = new AbortController()
  for (const type of ['focusin', 'dragenter']) addEventListener(type, noteUse, { signal: listening.signal })
  offered.value = [...offered.peek(), session]
  return () => {
    listening.abort()
    offered.value = offered.peek().filter((other) => other !== session)
  }
}

/** The scenario that the learner sees whole: of several, the one last used, or else the first. */
export function editorsOnScreen(): Session | undefined {
  const shown = offered.value.filter(({ buffers }) => buffers.policy.view && buffers.request.view)
  return shown.find((session) => session === lastUsed) ?? shown[0]
}
