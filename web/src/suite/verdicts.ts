import type { SuitesRow } from '../engine/index.ts'
import type { Look } from '../ui/look.ts'

/** How an expectation can end, in the order in which the counts show them. */
export const verdicts = {
  'not-met': { label: 'Not met', tone: 'fail', icon: 'close', meaning: 'Kyverno’s CLI fails it.' },
  unjudged: {
    label: 'Cannot be judged',
    tone: 'undecided',
    icon: 'ask',
    meaning: 'It needs something that whymatch does not have.',
  },
  'proves-nothing': {
    label: 'Proves nothing',
    tone: 'set-aside',
    icon: 'warning',
    meaning: 'Kyverno’s CLI passes it, but has compared nothing, or a cluster would not get the same answer.',
  },
  met: { label: 'Met', tone: 'pass', icon: 'check', meaning: 'Kyverno’s CLI passes it.' },
} as const satisfies Record<string, Look>

export type VerdictName = keyof typeof verdicts

export const verdictOf = (row: SuitesRow): VerdictName => (row.doubt ? 'proves-nothing' : row.verdict)
