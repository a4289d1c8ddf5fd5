import type { Session } from '../playground/session.ts'
import { sourceLabels } from '../playground/sources.ts'
import { Notice } from '../ui/index.ts'
import { redactedSources } from './placeholders.ts'

/** Tells whoever got a scenario that it is not quite the sender's. */
export function PlaceholderNotice({ session }: { session: Session }) {
  const texts = redactedSources(session.scenario.value).map((source) => sourceLabels[source])
  if (texts.length === 0) return null
  return (
    <Notice>
      Secrets in {new Intl.ListFormat('en').format(texts)} were replaced with <code>REDACTED</code> placeholders. With
      the real values, the answer may differ.
    </Notice>
  )
}
