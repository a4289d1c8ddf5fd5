import { asset } from '../assets/index.ts'
import { compile } from '../engine/download.ts'
import { messageOf } from '../engine/errors.ts'
import { prepareThread, type StartThread, type Thread } from '../engine/thread.ts'
import { WorkspaceError } from './error.ts'
import type { Methods, Reply, Request } from './protocol.ts'

export type Call = <M extends keyof Methods>(
  method: M,
  ...argument: Parameters<Methods[M]>
) => Promise<ReturnType<Methods[M]>>

const lockName = 'whymatch-workspace'
// A store that hangs must give the lock back to the other tabs in the end.
const patienceMs = 120_000

class Connection {
  #thread: Thread
  #settle?: (reply: Reply) => void

  constructor(startThread: StartThread) {
    this.#thread = startThread({
      onMessage: (reply) => this.#settle?.(reply as Reply),
      onError: (detail) => this.#settle?.({ code: 'unavailable', detail }),
    })
  }

  call: Call = async (method, ...[argument]) =>
    JSON.parse(await this.ask({ method, argument: JSON.stringify(argument ?? null) }))

  async ask(request: Request): Promise<string> {
    const watchdog = setTimeout(() => this.#settle?.({ code: 'unavailable', detail: 'it does not answer' }), patienceMs)
    const reply = await new Promise<Reply>((resolve) => {
      this.#settle = resolve
      this.#thread.post(request)
    })
    clearTimeout(watchdog)
    if ('json' in reply) return reply.json
    // The database may have been closed under us, as when site data is cleared. The next call starts afresh.
    if (reply.code === 'unavailable' || reply.code === 'full') {
      this.#thread.end()
      connection = undefined
    }
    throw new WorkspaceError(reply.code, reply.detail)
  }
}

let download: Promise<[StartThread, WebAssembly.Module]> | undefined
let connection: Connection | undefined

/** Runs a task while no other, in any tab, uses the workspace. The store is fetched on first need. */
export async function exclusively<T>(task: (call: Call) => Promise<T>): Promise<T> {
  if (!navigator.locks) throw new WorkspaceError('unavailable', 'it needs a page served over HTTPS or from localhost')
  download ??= Promise.all([prepareThread('store-worker'), compile(asset('store'))])
  const [startThread, module] = await download.catch((error) => {
    download = undefined
    throw new WorkspaceError('unavailable', messageOf(error))
  })
  const run = async () => {
    if (connection) return task(connection.call)
    const started = new Connection(startThread)
    await started.ask({ module })
    connection = started
    return task(started.call)
  }
  try {
    return await navigator.locks.request(lockName, run)
  } catch (error) {
    // A browser that blocks site data refuses the lock itself.
    throw error instanceof DOMException ? new WorkspaceError('unavailable', error.message) : error
  }
}
