#!/usr/bin/env node
// The entry point of the whymatch command. It reads files and prints: every answer is the engine's.

import { target, version } from '../assets/index.ts'
import { messageOf } from '../engine/errors.ts'
import { check } from './check.ts'
import { type Command, type ExitCode, exit, UsageError } from './command.ts'
import { explain } from './explain.ts'
import { lint } from './lint.ts'
import { serve } from './serve.ts'
import { complain, print } from './terminal.ts'

const commands = new Map<string, Command>(Object.entries({ explain, lint, check, serve }))

const help = `whymatch: does this Kyverno rule apply to this request, does it pass, and why?

Usage: whymatch COMMAND [OPTION...] [PATH...]

${[...commands].map(([name, { summary }]) => `  ${name.padEnd(9)}${summary}`).join('\n')}

  --help     describe whymatch, or one command
  --version  print the version

The exit code is 0, 1 for an expectation that is not met, or 2 for bad usage or input.`

const isHelp = (arg?: string) => arg === '--help' || arg === '-h'

async function main([name, ...args]: string[]): Promise<ExitCode> {
  const command = commands.get(name ?? '')
  if (name === '--version' || name === '-v') print(`whymatch ${version} (${target})`)
  else if (isHelp(name) || name === 'help') print(commands.get(args[0] ?? '')?.help ?? help)
  else if (!command) throw new UsageError(name ? `There is no command \`${name}\`.` : 'Name a command.')
  else if (args.some(isHelp)) print(command.help)
  else return command.run(args)
  return exit.ok
}

function fail(error: unknown): ExitCode {
  complain(messageOf(error))
  const [, , name = ''] = process.argv
  if (error instanceof UsageError) console.error(`\n${commands.get(name)?.help ?? help}`)
  return exit.badInput
}

process.exitCode = await main(process.argv.slice(2)).catch(fail)
