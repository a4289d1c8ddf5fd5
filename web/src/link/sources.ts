import { loadExample } from '../assets/examples.ts'
import type { Engine } from '../engine/index.ts'
import type { LinkSources } from './index.ts'

/** The site's examples, and an engine that is only asked for when a link needs it. */
export function linkSources(engine: () => Promise<Engine>): LinkSources {
  return {
    example: loadExample,
    fromPlayground: async (fields) => (await engine()).call('fromPlayground', fields),
  }
}
