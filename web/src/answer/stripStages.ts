import type { Stage } from '../engine/index.ts'

/** Filters that are empty are not on this request's way at all, as for a policy that the API server runs by itself. */
export const stripStages = (stages: readonly Stage[]) =>
  stages.filter(({ name, state }) => name !== 'filters' || state !== 'empty')
