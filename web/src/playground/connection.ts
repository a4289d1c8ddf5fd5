import { type ReadonlySignal, signal } from '@preact/signals'
import { type Engine, load, type Progress } from '../engine/index.ts'

/** The engine, loaded on first use and shared by every session of a page. */
export interface Connection {
  /** Where the site is, for links to its manual. */
  readonly siteURL: string
  /** The latest news of a module's download. */
  readonly progress: ReadonlySignal<Progress | undefined>
  /** After a failure, the next call tries again. */
  engine(): Promise<Engine>
  /** A second engine for long questions, so that they do not hold up the answer to a keystroke. */
  background(): Promise<Engine>
}

export function connect(siteURL: string): Connection {
  const progress = signal<Progress>()
  let loading: Promise<Engine> | undefined
  let twin: Engine | undefined

  function onProgress(news: Progress) {
    progress.value = news
  }

  function engine() {
    loading ??= load({ baseURL: siteURL, onProgress }).catch((error: unknown) => {
      loading = undefined
      throw error
    })
    return loading
  }

  async function background() {
    const first = await engine()
    twin ??= first.twin()
    return twin
  }

  return { siteURL, progress, engine, background }
}
