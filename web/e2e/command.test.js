// What the launcher, dist/cli.js, adds to the command. The command's own tests are in cmd/whymatch/testdata/script.

import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { get } from 'node:http'
import { resolve } from 'node:path'
import { test } from 'node:test'
import { run, scratchFolder, startServing } from './support/command.js'
import { celPolicy, policy, request } from './support/scenarios.js'

const command = resolve('dist/cli.js')
const usual = { 'p.yaml': policy(), 'r.yaml': request() }

/** Runs a line of shell in which $whymatch is the command. */
const shell = (cwd, line) => run('bash', ['-o', 'pipefail', '-c', line], { cwd, env: { whymatch: command } })

function expect({ code, stdout, stderr }, wantedCode, ...patterns) {
  assert.equal(code, wantedCode, stdout + stderr)
  for (const pattern of patterns) assert.match(stdout + stderr, pattern)
}

test('it has the version of the package', async () => {
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'))
  expect(await run(command, ['--version']), 0, new RegExp(`^whymatch ${version} `))
})

test('standard input, and arguments and an environment of more than 8 KB, reach the program', async (t) => {
  const cwd = scratchFolder(t, { 'policies/é.yaml': celPolicy() })
  const env = { FILLER: 'x'.repeat(20_000), WHYMATCH_SITE: 'https://example.org/' }
  const args = ['explain', 'policies', '-', '--expect', 'skipped', ...Array(2000).fill('--link')]
  const input = `# ${'long '.repeat(40_000)}\n${request()}`
  const output = await run(command, args, { cwd, env, input })
  expect(output, 1, /with-cel: applies/, /policies\/é\.yaml:\d/, /<stdin>:2/, /https:\/\/example\.org\/#v1=/)
  assert.ok(!output.stdout.includes('\x1b'))
})

test('a slow reader gets all of a long output, and one that goes away changes no exit code', async (t) => {
  const cwd = scratchFolder(t, { ...usual, 'r.yaml': request({ data: `{a: ${'x'.repeat(300_000)}}` }) })
  const line = '"$whymatch" explain p.yaml r.yaml --json --expect skipped'
  const slow = await shell(cwd, `${line} | { read -rn1 first; sleep 0.2; printf %s "$first"; cat; }`)
  assert.equal(JSON.parse(slow.stdout).admissions[0].object.data.a.length, 300_000)
  const gone = await shell(cwd, `${line} 2>&1 | head -c1`)
  assert.deepEqual(gone, { code: 1, stdout: '{', stderr: '' })
})

test('a terminal gets colour, and sentences that fit its width', { skip: process.platform !== 'linux' }, async (t) => {
  const session = 'stty columns 60; env -u NO_COLOR -u FORCE_COLOR -u COLUMNS TERM=xterm "$whymatch" explain .'
  const output = await shell(scratchFolder(t, usual), `script --quiet --return --command '${session}' /dev/null`)
  expect(output, 0, /The rule applies: [^\r]+\r\n {4}\S/)
  assert.ok(output.stdout.includes('\x1b['))
})

test('input that is nested deeper than Node’s own stack allows gets the answer of the native program', async (t) => {
  const cwd = scratchFolder(t, { ...usual, 'r.yaml': request({ data: '['.repeat(9000) + ']'.repeat(9000) }) })
  expect(await run(command, ['explain', 'p.yaml', 'r.yaml'], { cwd }), 2, /^r\.yaml:6:.*nested/m)
})

test('serve offers the site, and nothing beside it', async (t) => {
  const site = new URL(await startServing(t, command))
  assert.equal(site.hostname, '127.0.0.1')
  const status = (path) => new Promise((done) => get(site, { path }, (response) => done(response.resume().statusCode)))
  const offered = ['/', '/docs/?x', '/engine.js']
  const withheld = ['/assets', '/cli.wasm', '/../package.json', '/%2e%2e/package.json', '/%']
  for (const path of offered) assert.equal(await status(path), 200, path)
  for (const path of withheld) assert.equal(await status(path), 404, path)
  expect(await run(command, ['serve', '--port', site.port]), 2, /Choose another with --port/)
  expect(await run(command, ['serve', '--port', 'http']), 2, /must be a number/)
})
