import type { Scenario, SuitesTest } from '../engine/index.ts'
import { isBlank, sameScenario } from './sources.ts'

/** Where a scenario came from. */
export interface About {
  title: string
  lesson?: string
  /** Its name in examples/. */
  example?: string
  /** The `kyverno test` manifest whose files it was put together from. */
  test?: SuitesTest
}

/** A session's texts at one moment. */
export interface Snapshot {
  scenario: Scenario
  about?: About | undefined
  /** The name of its first policy. */
  subject?: string | undefined
  /** The title of its first request. */
  requestTitle?: string | undefined
  /** In milliseconds since the epoch. */
  takenAt?: number | undefined
  /** The user changed the texts, so they exist nowhere else. */
  edited: boolean
}

/**
 * The texts to keep when `present` takes the place of `displaced`, newest first. All of the user's
 * own work is kept until they forget it, and the last of what can be had elsewhere.
 */
export function setAside(displaced: Snapshot, earlier: readonly Snapshot[], present: Scenario): Snapshot[] {
  const candidates = [displaced, ...earlier].filter(
    ({ scenario, about, edited }, position, all) =>
      !isBlank(scenario) &&
      !sameScenario(scenario, present) &&
      (edited || !about?.example) &&
      // Two tabs' drafts can hold the same text.
      !all.slice(0, position).some((newer) => newer.edited && sameScenario(newer.scenario, scenario)),
  )
  const lastUnedited = candidates.find(({ edited }) => !edited)
  return [...candidates.filter(({ edited }) => edited), ...(lastUnedited ? [lastUnedited] : [])]
}
