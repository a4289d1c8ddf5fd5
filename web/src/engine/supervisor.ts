import type { SiteFile } from '../assets/fetch.ts'
import type { Progress, Scenario } from './api.ts'
import { compile } from './download.ts'
import { EngineError, messageOf } from './errors.ts'
import { Instance } from './instance.ts'
import type { StartThread } from './thread.ts'

/** What the supervisor needs of its surroundings. */
export interface Host {
  file(module: Progress['module']): SiteFile
  onProgress(module: Progress['module'], loaded: number): void
  prepareThread(): Promise<StartThread>
  timeout?: number
}

const mebibyte = 2 ** 20
/** WebAssembly never returns memory, so an instance that one huge scenario bloated is replaced. */
const mostMemory = 1024 * mebibyte

/** Keeps one instance running, gives it calls in order, and replaces it when it must. */
export class Supervisor {
  #instance?: Instance
  #queue: Promise<unknown> = Promise.resolve()
  #upgrade?: Promise<void>
  #disposed = false
  /** The size of the WebAssembly memory after the last call, in bytes. */
  memory = 0

  private constructor(
    private readonly host: Host,
    private readonly startThread: StartThread,
    private module: WebAssembly.Module,
    /** The one that downloads the modules, if this is its twin. */
    private readonly original?: Supervisor,
  ) {}

  static async start(host: Host): Promise<Supervisor> {
    const failed = unavailable('The engine could not be loaded.')
    const startThread = await host.prepareThread().catch(failed)
    // The thread fetches the core by itself, because just now the page is busy drawing.
    const instance = new Instance(startThread, (loaded) => host.onProgress('core', loaded))
    const supervisor = new Supervisor(host, startThread, await instance.start(host.file('core')).catch(failed))
    supervisor.#instance = instance
    return supervisor
  }

  /** Resolves to the answer's JSON. */
  async call(method: string, params: string, scenario?: Scenario): Promise<string> {
    const ask = () => this.#inTurn(() => this.#ask(method, params, scenario))
    let reply = await ask()
    if (reply.kind === 'needs-full') {
      // Outside the queue, so that the core goes on answering during the download.
      await this.#useFullModule()
      reply = await ask()
    }
    if (reply.kind === 'answer') return reply.json
    if (reply.kind === 'refused') throw new Error(reply.message)
    this.#checkInUse()
    const cause = reply.kind === 'died' ? reply.message : `unexpected reply ${reply.kind}`
    throw new EngineError(
      'engine-stopped',
      `The engine stopped on this scenario (${cause}) and was restarted. Your text is unchanged; a smaller scenario may work.`,
    )
  }

  /** Another instance of the same modules, with a thread and a queue of its own. It starts with its first call. */
  twin(): Supervisor {
    return new Supervisor(this.host, this.startThread, this.module, this)
  }

  dispose() {
    this.#disposed = true
    this.#instance?.end()
  }

  #checkInUse() {
    if (this.#disposed) throw new Error('The engine was disposed.')
  }

  #inTurn<T>(task: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(task)
    this.#queue = done.then(ignore, ignore)
    return done
  }

  async #ask(method: string, params: string, scenario?: Scenario) {
    const instance = await this.#running()
    const reply = await instance.call(method, params, scenario, this.host.timeout ?? defaultTimeout(scenario))
    if ('memory' in reply) this.memory = reply.memory
    if ('memory' in reply && reply.memory > mostMemory) instance.end()
    return reply
  }

  async #running(): Promise<Instance> {
    this.#checkInUse()
    if (this.#instance?.module === this.module && !this.#instance.ended) return this.#instance
    this.#instance?.end()
    const instance = new Instance(this.startThread)
    this.#instance = instance
    await instance
      .start(this.module)
      .catch(unavailable('The engine could not start:'))
      .finally(() => this.#checkInUse())
    return instance
  }

  async #useFullModule(): Promise<void> {
    if (this.original) {
      await this.original.#useFullModule()
      this.module = this.original.module
      return
    }
    this.#upgrade ??= compile(this.host.file('full'), (loaded) => this.host.onProgress('full', loaded)).then(
      (full) => {
        this.module = full
      },
      (error) => {
        this.#upgrade = undefined
        const need = 'This scenario needs the larger engine, which has CEL, Pod Security and x509_decode'
        unavailable(`${need}, and it could not be loaded.`)(error)
      },
    )
    return this.#upgrade
  }
}

function ignore() {}

function unavailable(summary: string) {
  return (cause: unknown): never => {
    throw new EngineError('engine-unavailable', `${summary} ${messageOf(cause)}`, { cause })
  }
}

/** Far above what a slow phone needs: every limit of the engine is meant to act first. */
function defaultTimeout(scenario?: Scenario): number {
  const size = scenario ? scenario.policy.length + scenario.request.length + scenario.cluster.length : 0
  return 30_000 + (15_000 * size) / mebibyte
}
