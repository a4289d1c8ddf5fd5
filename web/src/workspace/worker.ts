// The store's thread. It is given one request at a time, and the first is the module to run.
import { runGo } from '../engine/go.ts'
import type { Reply, Request } from './protocol.ts'

/** Published by wasm/store/main.go. */
declare function whymatchStore(method: string, argument: string, reply: (reply: Reply) => void): void

const reply = (message: Reply) => self.postMessage(message)
const fail = (error: unknown) => reply({ code: 'unavailable', detail: String(error) })

self.onmessage = ({ data }: MessageEvent<Request>) => {
  if ('module' in data) runGo(data.module).then(() => reply({ json: 'null' }), fail)
  else whymatchStore(data.method, data.argument, reply)
}
