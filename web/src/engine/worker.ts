// The engine's thread, in a browser and in Node.

import { compile } from './download.ts'
import { type GoProgram, runGo } from './go.ts'
import type { CallReply, Downloaded, Reply, Request } from './protocol.ts'

/** Published by wasm/bridge/serve_js.go. */
declare const whymatch: {
  setText(source: string, text: string): void
  call(method: string, params: string): string | CallReply
}

let program: GoProgram

async function handle(request: Request, tell: (news: Downloaded) => void): Promise<Reply> {
  if (request.kind === 'start') {
    const module =
      request.module instanceof WebAssembly.Module
        ? request.module
        : await compile(request.module, (bytes) => tell({ kind: 'downloaded', bytes }))
    program = await runGo(module)
    return { kind: 'started', module }
  }
  for (const [source, text] of Object.entries(request.changed)) whymatch.setText(source, text)
  const reply = whymatch.call(request.method, request.params)
  if (program.exited()) throw new Error('the Go program ended')
  return { ...(typeof reply === 'string' ? { kind: 'answer', json: reply } : reply), memory: program.memory() }
}

function listen(port: Pick<MessagePort, 'onmessage' | 'postMessage'>) {
  port.onmessage = async ({ data }) => {
    const reply = handle(data, (news) => port.postMessage(news))
    port.postMessage(await reply.catch((error: Error): Reply => ({ kind: 'died', message: error.message })))
  }
}

if (typeof self === 'undefined') listen((await import('node:worker_threads')).parentPort as unknown as MessagePort)
else listen(self as unknown as MessagePort)
