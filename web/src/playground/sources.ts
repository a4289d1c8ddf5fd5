import type { Scenario, Source } from '../engine/index.ts'
import { sources } from '../engine/sources.ts'

/** The editors' accessible names, which are public. */
export const sourceLabels: Record<Source, string> = { policy: 'Policy', request: 'Request', cluster: 'Cluster' }

export function bySource<T>(make: (source: Source) => T): Record<Source, T> {
  return { policy: make('policy'), request: make('request'), cluster: make('cluster') }
}

export const blank = bySource(() => '')

/** For what comes out of storage. */
export function isScenario(value: unknown): value is Scenario {
  return sources.every((source) => typeof (value as Scenario | null | undefined)?.[source] === 'string')
}

export function sameScenario(a: Scenario, b: Scenario): boolean {
  return sources.every((source) => (a[source] ?? '') === (b[source] ?? ''))
}

export function isBlank(scenario: Scenario): boolean {
  return sources.every((source) => !scenario[source]?.trim())
}
