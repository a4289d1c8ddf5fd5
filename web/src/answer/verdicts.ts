import type { Verdict } from '../engine/index.ts'
import type { IconName } from '../ui/index.ts'

export const verdicts: Record<Verdict, { icon: IconName; words: string }> = {
  yes: { icon: 'check', words: 'holds' },
  no: { icon: 'close', words: 'does not hold' },
  unknown: { icon: 'ask', words: 'unknown' },
  error: { icon: 'exclaim', words: 'error' },
  'not-run': { icon: 'dot', words: 'not evaluated' },
}
