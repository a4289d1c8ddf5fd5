// The main thread. It owns the standard streams, because only Node's own streams get every kind of
// them right: a pipe that is full, one that another program left non-blocking, a Windows console.

import { constants } from 'node:os'
import { buffer } from 'node:stream/consumers'
import { setFlagsFromString } from 'node:v8'
import { Worker } from 'node:worker_threads'
import { badInput, fail } from './fail.ts'
import type { Call, Launch, Message } from './protocol.ts'

/** The main thread has 1 MB, which Go's calls fill at a depth near 1,500. */
const stackSizeMb = 128

const nativeAdvice = 'Give it less at once, or use the native program, which has no such limit.'

/** Runs the program in a thread of its own. The process ends with the program's exit code. */
export function launch(args: string[]) {
  // A run calls a small part of the module, so the rest need not be checked.
  setFlagsFromString('--wasm-lazy-validation')
  // By default V8 optimizes so early that two thirds of a short run's processor time go into that.
  setFlagsFromString('--wasm-tiering-budget=100000000')
  const workerData: Launch = {
    args,
    environment: Object.entries(process.env).map(([name, value]) => `${name}=${value}`),
    columns: [columnsOf(process.stdout), columnsOf(process.stderr)],
  }
  const worker = new Worker(new URL(import.meta.url), { workerData, execArgv: [], resourceLimits: { stackSizeMb } })
  // A failed write is also told to its callback.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {})
  worker.on('message', async (message: Message) => {
    if (message.kind === 'exit') return end(message.code, message.crash)
    const reply = await perform(message).catch((error) => ({ errorCode: codeOf(error) }))
    worker.postMessage({ id: message.id, ...reply })
  })
  worker.on('error', (error) => end(badInput, error.stack ?? error.message))
  worker.on('exit', () => {
    if (process.exitCode === undefined) fail('The program stopped before it had an answer.')
  })
}

/** Some terminals do not know their size. */
const columnsOf = (stream: NodeJS.WriteStream) => (stream.isTTY ? stream.columns || 80 : 0)

async function perform(call: Call): Promise<{ bytes?: Uint8Array }> {
  if (call.kind === 'read') return { bytes: await buffer(process.stdin) }
  const stream = call.fd === 1 ? process.stdout : process.stderr
  const error = await new Promise((done) => stream.write(call.bytes, done))
  if (error) throw error
  return {}
}

/** Go panics on a code that is no errno. A reader that has gone has several codes, by system and kind of pipe. */
function codeOf({ code = '' }: NodeJS.ErrnoException): string {
  if (['EOF', 'ECONNRESET', 'ERR_STREAM_DESTROYED'].includes(code)) return 'EPIPE'
  return code in constants.errno ? code : 'EIO'
}

function end(code: number, crash: string) {
  if (!crash) process.exitCode = code
  else if (/call stack size|stack overflow/.test(crash)) fail(`The input is nested too deeply. ${nativeAdvice}`)
  else if (/out of memory|memory limit/i.test(crash)) fail(`WebAssembly ran out of memory. ${nativeAdvice}`)
  else fail(`The program failed. Please report this, with the input if you can.\n\n${crash.trimEnd()}`)
}
