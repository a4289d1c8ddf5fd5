import type { Session } from '../playground/session.ts'
import { isScenarioLink } from './index.ts'

/**
 * A link to the official playground, or to whymatch on another host, cannot lead here by itself.
 * Opening it is only offered, because it may be meant for a comment.
 */
export function offerPastedLinks(session: Session): void {
  function pasting({ clipboardData }: ClipboardEvent) {
    const link = clipboardData?.getData('text/plain').trim() ?? ''
    if (!/^https?:\/\/\S+#/.test(link) || !isScenarioLink(link)) return
    const before = session.scenario.peek()
    const run = () => {
      session.applyScenario(before)
      location.hash = link.slice(link.indexOf('#'))
    }
    // By then an editor has taken the text, if one had the focus.
    setTimeout(() => {
      if (session.scenario.peek() === before) return
      session.message.value = { text: 'You pasted a link to a scenario.', action: { label: 'Open it', run } }
    })
  }
  addEventListener('paste', pasting, true)
}
