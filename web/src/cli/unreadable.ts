import { getSystemErrorMap } from 'node:util'
import { messageOf } from '../engine/errors.ts'

/** Rethrows an error of the file system in plain words, after the name of its file. */
export function unreadable(name: string) {
  return (cause: NodeJS.ErrnoException): never => {
    const [, reason = messageOf(cause)] = getSystemErrorMap().get(cause.errno ?? 0) ?? []
    throw new Error(`${name}: ${reason}`, { cause })
  }
}
