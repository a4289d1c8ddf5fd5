// The one loader for the page, embeds and dist/engine.js.

import { asset, siteURL } from '../assets/index.ts'
import type { Methods } from '../generated/types.ts'
import type { LoadOptions, PublicEngine, Scenario, ScenarioInput } from './api.ts'
import { EngineError, failureReport } from './errors.ts'
import { Supervisor } from './supervisor.ts'
import { prepareThread } from './thread.ts'

export type * from '../generated/types.ts'
export type * from './api.ts'
export { EngineError }

/** The engine as our own code sees it. */
export interface Engine extends PublicEngine {
  /** Runs any method of wasm/bridge/methods.go. It rejects with an EngineError if the engine fails. */
  call<M extends keyof Methods>(
    method: M,
    params: Methods[M]['params'],
    scenario?: ScenarioInput,
  ): Promise<Methods[M]['answer']>
  /** The size of the WebAssembly memory after the last call, in bytes. */
  memory(): number
  /** A second engine in a thread of its own, which needs no download. */
  twin(): Engine
}

/** Rejects with an EngineError that says why. Calling it again is a fresh try. */
export async function load({ baseURL = siteURL, onProgress, timeout }: LoadOptions = {}): Promise<Engine> {
  const base = folderURL(baseURL)
  const supervisor = await Supervisor.start({
    file: (module) => asset(module, base),
    onProgress: (module, loaded) => onProgress?.({ module, loaded, total: asset(module, base).size }),
    prepareThread: () => prepareThread('engine-worker', base),
    timeout,
  })
  return engineOf(supervisor)
}

function engineOf(supervisor: Supervisor): Engine {
  const call: Engine['call'] = async (method, params, scenario) =>
    JSON.parse(await supervisor.call(method, JSON.stringify(params), scenario && complete(scenario)))
  return {
    call,
    evaluate: (scenario, options) => call('evaluate', { ...options }, { ...scenario }).catch(asReport),
    explain: (scenario, index, options) => call('explain', { ...options, index }, scenario),
    flips: (scenario, index, options) => call('flips', { ...options, index }, scenario),
    statusFlips: (scenario, index, options) => call('statusFlips', { ...options, index }, scenario),
    drill: async (seed) => call('drill', { seed: BigInt(seed).toString() }),
    memory: () => supervisor.memory,
    twin: () => engineOf(supervisor.twin()),
    dispose: () => supervisor.dispose(),
  }
}

/** A site's address, with or without its last slash. */
function folderURL(baseURL: string | URL): URL {
  const url = new URL(baseURL, globalThis.location?.href ?? `file://${process.cwd()}/`)
  url.pathname = url.pathname.replace(/(\/|\/index\.html)?$/, '/')
  return url
}

function complete({ policy, request, cluster }: ScenarioInput): Scenario {
  const scenario = { policy: policy ?? '', request: request ?? '', cluster: cluster ?? '' }
  for (const [source, text] of Object.entries(scenario)) {
    if (typeof text !== 'string') throw new TypeError(`A scenario's ${source} must be a string of YAML.`)
  }
  return scenario
}

function asReport(error: unknown) {
  if (error instanceof EngineError) return failureReport(error)
  throw error
}
