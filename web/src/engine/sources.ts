import type { Source } from '../generated/types.ts'

/** A scenario's three texts, in their order. */
export const sources: readonly Source[] = ['policy', 'request', 'cluster']
