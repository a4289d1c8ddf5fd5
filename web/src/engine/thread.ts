// One interface to a browser's worker and to Node's.

import { fetchFile } from '../assets/fetch.ts'
import { asset, siteURL } from '../assets/index.ts'

export interface Thread {
  post(message: unknown): void
  end(): void
}

export interface ThreadEvents {
  onMessage(message: unknown): void
  onError(message: string): void
}

export type StartThread = (events: ThreadEvents) => Thread

/** Gets ready to run a worker asset, as often as needed. */
export async function prepareThread(name: string, base = siteURL): Promise<StartThread> {
  if (typeof Worker === 'undefined') return prepareNodeThread(name, base)
  const url = await workerURL(name, base)
  return ({ onMessage, onError }) => {
    const worker = new Worker(url, { type: 'module' })
    worker.onmessage = (event) => onMessage(event.data)
    worker.onerror = (event) => onError(event.message ?? `the worker ${url} was blocked or is missing`)
    return { post: (message) => worker.postMessage(message), end: () => worker.terminate() }
  }
}

/** A worker's script must have the page's origin, which a blob has. */
async function workerURL(name: string, base: URL): Promise<string> {
  if (base.origin === location.origin) return asset(name, base).url
  const script = await (await fetchFile(asset(name, base))).text()
  return URL.createObjectURL(new Blob([script], { type: 'text/javascript' }))
}

async function prepareNodeThread(name: string, base: URL): Promise<StartThread> {
  const { Worker } = await import('node:worker_threads')
  const script = await (await fetchFile(asset(name, base))).text()
  // A data: URL is a module wherever the files lie, with or without a package.json above them.
  const url = new URL(`data:text/javascript,${encodeURIComponent(script)}`)
  return ({ onMessage, onError }) => {
    // The host's flags, such as --input-type, are not meant for this script.
    const worker = new Worker(url, { execArgv: [] })
    worker.on('message', onMessage).on('error', (error) => onError(error.message))
    worker.on('exit', (code) => onError(`its thread ended with code ${code}`))
    // An idle engine lets the process end. During a call, the watchdog's timer keeps it alive.
    worker.unref()
    return { post: (message) => worker.postMessage(message), end: () => void worker.terminate() }
  }
}
