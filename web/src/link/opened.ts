import type { Scenario } from '../engine/index.ts'
import type { Picked } from './picked.ts'

export interface Opened {
  scenario: Scenario
  /** What was assumed or left out, as sentences. */
  notes: string[]
  /** The name of the example, if the link gave one. */
  example?: string
  /** The result that its sender had selected. */
  picked?: Picked | undefined
}
