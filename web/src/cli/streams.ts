import fs from 'node:fs'
import type { MessagePort } from 'node:worker_threads'
import type { Call, Reply } from './protocol.ts'

type Callback = (error: unknown, size?: number) => void
type Transfer = (
  fd: number,
  bytes: Uint8Array,
  at: number,
  size: number,
  position: number | null,
  done: Callback,
) => void

/** fs.read and fs.write as Go calls them, with the standard streams left to the main thread. */
export function standardStreams(port: MessagePort): { read: Transfer; write: Transfer } {
  const call = caller(port)
  let unread: Uint8Array | undefined

  async function readInput(into: Uint8Array): Promise<number> {
    unread ??= (await call({ kind: 'read' })) ?? new Uint8Array()
    const taken = unread.subarray(0, into.length)
    into.set(taken)
    unread = unread.subarray(taken.length)
    return taken.length
  }

  // For a standard stream, Go always means all of its buffer.
  return {
    read(fd, bytes, at, size, position, done) {
      if (fd !== 0) return fs.read(fd, bytes, at, size, position, done)
      readInput(bytes).then((taken) => done(null, taken), done)
    },
    write(fd, bytes, at, size, position, done) {
      if (fd !== 1 && fd !== 2) return fs.write(fd, bytes, at, size, position, done)
      call({ kind: 'write', fd, bytes }).then(() => done(null, size), done)
    },
  }
}

function caller(port: MessagePort): (call: Call) => Promise<Reply['bytes']> {
  const waiting = new Map<number, (reply: Reply) => void>()
  let lastID = 0
  port.on('message', (reply: Reply) => waiting.get(reply.id)?.(reply))
  // The port keeps the thread alive only during a call, so that a deadlock ends the thread.
  port.unref()
  return async (call) => {
    const id = ++lastID
    port.ref()
    port.postMessage({ ...call, id })
    const { bytes, errorCode } = await new Promise<Reply>((resolve) => waiting.set(id, resolve))
    waiting.delete(id)
    if (waiting.size === 0) port.unref()
    if (errorCode) throw Object.assign(new Error(errorCode), { code: errorCode })
    return bytes
  }
}
