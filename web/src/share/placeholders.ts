import type { Redaction, Scenario, Source } from '../engine/index.ts'
import { sources } from '../engine/sources.ts'

// What engine/redact writes: for a value, for a value in base64, and for a whole text.
const placeholder = /REDACTED-\d|UkVEQUNURUQt|^# REDACTED-TEXT/

/** The texts from which something was left out. They say so themselves, however they travelled. */
export const redactedSources = (scenario: Scenario): Source[] =>
  sources.filter((source) => placeholder.test(scenario[source]))

export const holdsSecrets = ({ replaced, withheld }: Redaction) => replaced.length + withheld.length > 0
