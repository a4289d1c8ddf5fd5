import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { text } from 'node:stream/consumers'

/** A folder with these files, removed when test `t` ends. */
export function scratchFolder(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'whymatch-'))
  t.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }))
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), content)
  }
  return folder
}

/** Runs a program to its end. */
export async function run(program, args, { input = '', env, cwd } = {}) {
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env } })
  child.stdin.on('error', () => {}).end(input)
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
  return { code, stdout, stderr }
}

export const command = resolve('dist/cli.js')

/** In so short a run, optimizing the WebAssembly would take two thirds of the processor's time, and gain nothing. */
export const commandLine = [process.execPath, '--liftoff-only', command]

export const runCommand = (args, options) => run(commandLine[0], [...commandLine.slice(1), ...args], options)

/** Gives a function that runs a command line in a folder with these files. The folder is its `cwd`. */
export function among(t, files) {
  const cwd = scratchFolder(t, files)
  return Object.assign((line, options) => runCommand(line.split(' ').filter(Boolean), { cwd, ...options }), { cwd })
}

export function expect({ code, stdout, stderr }, wantedCode, ...patterns) {
  assert.equal(code, wantedCode, stdout + stderr)
  for (const pattern of patterns) assert.match(stdout + stderr, pattern)
}

/** Starts `whymatch serve` for the time of test `t`, and gives its address. */
export async function startServing(t, program) {
  const child = spawn(program, ['serve', '--port', '0'], { stdio: ['ignore', 'pipe', 'inherit'] })
  t.after(() => child.kill())
  const [line] = await once(child.stdout, 'data')
  return /http\S+/.exec(line)[0]
}
