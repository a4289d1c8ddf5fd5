#!/usr/bin/env node
// The launcher of the whymatch command. All but `serve` is cmd/whymatch, compiled to WebAssembly.

import { isMainThread } from 'node:worker_threads'
import { fail } from './fail.ts'
import { launch } from './launch.ts'
import { runProgram } from './program.ts'

async function main(args: string[]) {
  const asksForHelp = args.includes('--help') || args.includes('-h')
  if (args[0] !== 'serve' || asksForHelp) return launch(args)
  const { serve } = await import('./serve.ts')
  await serve(args.slice(1))
}

if (isMainThread) await main(process.argv.slice(2)).catch((error: Error) => fail(error.message))
else await runProgram()
