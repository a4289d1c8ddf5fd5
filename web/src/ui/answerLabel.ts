import type { Result } from '../engine/index.ts'
import { outcomes } from './outcomes.ts'
import { statuses } from './statuses.ts'

/** "Excluded", or "Applies · Fail". */
export function answerLabel({ outcome, status }: Result, separator = ' · '): string {
  return outcomes[outcome].label + (status ? separator + statuses[status].label : '')
}
