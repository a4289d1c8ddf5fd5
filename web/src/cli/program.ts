// The program's thread.

import fs from 'node:fs'
import path from 'node:path'
import { type MessagePort, parentPort, workerData } from 'node:worker_threads'
import '../generated/wasm_exec.js'
import type { Launch, Message } from './protocol.ts'
import { standardStreams } from './streams.ts'
import { posixView } from './windows.ts'

declare class Go {
  importObject: WebAssembly.Imports
  exit(code: number): void
  run(instance: WebAssembly.Instance): Promise<void>
}

export async function runProgram() {
  const port = parentPort as MessagePort
  const launch = workerData as Launch
  const system = process.platform === 'win32' ? posixView(fs, process.cwd(), launch.args) : { fs, path, ...launch }
  let crash = ''
  // Only Go's runtime writes in this way, and only as it dies.
  const writeSync = (_: number, bytes: Uint8Array) => {
    crash += Buffer.from(bytes).toString()
  }
  if ('cwd' in system) process.cwd = system.cwd
  // wasm_exec.js has room for 8 KB of arguments and environment, so the program takes them from a global.
  Object.assign(globalThis, {
    fs: { ...system.fs, ...standardStreams(port), writeSync },
    path: system.path,
    whymatchLaunch: { ...launch, args: system.args },
  })
  const go = new Go()
  go.exit = (code) => {
    port.postMessage({ kind: 'exit', code, crash } satisfies Message)
    process.exit()
  }
  const module = new WebAssembly.Module(fs.readFileSync(new URL('cli.wasm', import.meta.url)))
  await go.run(new WebAssembly.Instance(module, go.importObject))
}
