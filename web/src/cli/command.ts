import { type ParseArgsConfig, parseArgs } from 'node:util'
import { messageOf } from '../engine/errors.ts'

export const exit = { ok: 0, unmet: 1, badInput: 2 } as const
export type ExitCode = (typeof exit)[keyof typeof exit]

/** A mistake in the command line, as opposed to one in a file. */
export class UsageError extends Error {}

export interface Command {
  summary: string
  help: string
  run(args: string[]): Promise<ExitCode>
}

export function parse<Options extends ParseArgsConfig['options']>(args: string[], options: Options) {
  try {
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true })
    return { options: values, paths: positionals }
  } catch (error) {
    // The rest of Node's message is about how to escape a dash.
    throw new UsageError(messageOf(error).replace(/\.\s.*/s, '.'))
  }
}
