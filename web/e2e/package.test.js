// The npm package, installed outside the checkout.

import assert from 'node:assert/strict'
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { test } from 'node:test'
import { run, scratchFolder, startServing } from './support/command.js'
import { policy, request } from './support/scenarios.js'

async function succeed(cwd, [program, ...args], env) {
  const { code, stdout, stderr } = await run(program, args, { cwd, env })
  assert.equal(code, 0, `${program} ${args.join(' ')}\n${stdout}${stderr}`)
  return stdout
}

const user = `import { type Decision, load, type Outcome } from 'whymatch'
const engine = await load()
const { results, admissions } = await engine.evaluate(${JSON.stringify({ policy: policy(), request: request() })}, { asWritten: true })
const decision: Decision | undefined = admissions[0]?.decision
const outcome: Outcome | undefined = results[0]?.outcome
// @ts-expect-error: the types are real
const wrong: number | undefined = outcome
console.log(wrong, decision)
`

const suite = `apiVersion: cli.kyverno.io/v1alpha1
kind: Test
metadata: {name: teams}
policies: [p.yaml]
resources: [r.yaml]
results: [{policy: teams, rule: check, kind: ConfigMap, resources: [team-a/settings], result: fail}]
`

const projectFiles = {
  'package.json': '{"type":"module"}',
  'user.ts': user,
  'p.yaml': policy(),
  'r.yaml': request(),
  'kyverno-test.yaml': suite,
  'audit.yaml': policy().replace('Enforce', 'Audit'),
  'slip.yaml': policy().replace('namespaces', 'namespces'),
}

/** Gives the project's folder, and a function that runs the installed command where there is Node and nothing else. */
async function installAndUse(t, source, { flags = [], env } = {}) {
  const project = scratchFolder(t, projectFiles)
  await succeed(project, ['npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...flags, source], env)
  const PATH = join(project, 'only-node')
  mkdirSync(PATH)
  symlinkSync(process.execPath, join(PATH, 'node'))
  const command = join(project, 'node_modules/.bin/whymatch')
  const whymatch = async (line, wantedCode = 0) => {
    const { code, stdout, stderr } = await run(command, line.split(' '), { cwd: project, env: { PATH } })
    assert.equal(code, wantedCode, stdout + stderr)
    return stdout
  }
  assert.match(await whymatch('explain p.yaml r.yaml'), /teams \/ check: applies/)
  const site = await startServing(t, command)
  assert.match(await (await fetch(site)).text(), /<title>whymatch/)
  return { project, whymatch }
}

test('from a tarball, with no Go and no script, the command and the typed module work', async (t) => {
  const folder = scratchFolder(t)
  const [{ filename, files }] = JSON.parse(
    await succeed('.', ['npm', 'pack', '--json', '--ignore-scripts', '--pack-destination', folder]),
  )
  const outsideDist = files.map(({ path }) => path).filter((path) => !path.startsWith('dist/'))
  assert.deepEqual(outsideDist.sort(), ['LICENSE', 'README.md', 'package.json'])

  const flags = ['--ignore-scripts', '--offline']
  const { project, whymatch } = await installAndUse(t, join(folder, filename), { flags })
  assert.match(await whymatch('test .'), /1 expectation: 1 met/)
  assert.match(await whymatch('diff p.yaml audit.yaml r.yaml', 1), /team-a\/settings.*denied → allowed/)
  await whymatch('lint slip.yaml --fix')
  assert.equal(readFileSync(join(project, 'slip.yaml'), 'utf8'), policy())
  await succeed(project, [resolve('node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', 'user.ts'])
  assert.equal(await succeed(project, ['node', 'user.js']), 'applies denied\n')
})

test('from a git URL, npm builds the package', async (t) => {
  // The working tree and not HEAD, so that a change is tested before it is committed.
  const repository = scratchFolder(t)
  const names = await succeed('.', ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard'])
  for (const name of names.split('\0').filter(existsSync)) cpSync(name, join(repository, name))
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.org', '-c', 'commit.gpgsign=false']
  for (const step of [['init'], ['add', '.'], [...identity, 'commit', '-m', 'Test']]) {
    await succeed(repository, ['git', ...step])
  }
  assert.ok(!existsSync(join(repository, 'dist')))
  // Go links a module again only if the clone's sources are not those that it was made of.
  await installAndUse(t, `git+file://${repository}`, { env: { WHYMATCH_MODULES: resolve('.cache/modules') } })
})
