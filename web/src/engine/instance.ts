import type { SiteFile } from '../assets/fetch.ts'
import type { Scenario } from './api.ts'
import type { Downloaded, Reply, Request } from './protocol.ts'
import { sources } from './sources.ts'
import type { StartThread, Thread } from './thread.ts'

const startTimeout = 60_000

/** One run of one module in its own thread. It takes one request at a time. */
export class Instance {
  #thread: Thread
  #texts: Scenario = { policy: '', request: '', cluster: '' }
  #settle?: (reply: Reply) => void
  #ended = false
  #watchdog?: ReturnType<typeof setTimeout>
  /** What it runs, once it has started. */
  module?: WebAssembly.Module

  constructor(startThread: StartThread, onDownload?: (bytes: number) => void) {
    this.#thread = startThread({
      onMessage: (message) => {
        const news = message as Reply | Downloaded
        if (news.kind !== 'downloaded') return this.#settle?.(news)
        this.#watch(startTimeout) // a slow download is no hang
        onDownload?.(news.bytes)
      },
      onError: (message) => this.end(message),
    })
  }

  get ended() {
    return this.#ended
  }

  /** Resolves to the compiled module. Given a file, the thread fetches it by itself. */
  async start(module: WebAssembly.Module | SiteFile): Promise<WebAssembly.Module> {
    const reply = await this.#ask({ kind: 'start', module }, startTimeout)
    if (reply.kind !== 'started') throw new Error('message' in reply ? reply.message : reply.kind)
    this.module = module instanceof WebAssembly.Module ? module : reply.module // the reply's is a copy
    return this.module
  }

  /** Sends only the texts that differ from those of the last call. */
  call(method: string, params: string, scenario: Scenario | undefined, timeout: number): Promise<Reply> {
    const changed: Partial<Scenario> = {}
    for (const source of sources) {
      if (scenario && scenario[source] !== this.#texts[source]) changed[source] = scenario[source]
    }
    Object.assign(this.#texts, changed)
    return this.#ask({ kind: 'call', method, params, changed }, timeout)
  }

  /** A request in progress gets the reply "died", with this message. */
  end(message = 'it was ended') {
    this.#ended = true
    this.#thread.end()
    this.#settle?.({ kind: 'died', message })
  }

  #watch(timeout: number) {
    clearTimeout(this.#watchdog)
    if (this.#settle)
      this.#watchdog = setTimeout(() => this.end(`no answer in ${Math.ceil(timeout / 1000)} s`), timeout)
  }

  #ask(request: Request, timeout: number): Promise<Reply> {
    return new Promise((resolve) => {
      this.#settle = (reply) => {
        clearTimeout(this.#watchdog)
        this.#settle = undefined
        if (reply.kind === 'died' && !this.#ended) this.end()
        resolve(reply)
      }
      this.#watch(timeout)
      this.#thread.post(request)
    })
  }
}
