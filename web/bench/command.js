// The native command beside Kyverno's CLI, each timed from its start to its exit.

import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { asList, libraryPolicies, objects } from './dump.js'
import { median, printRow, repeat } from './measure.js'

const folder = resolve('.cache/bench')
const whymatch = join(folder, 'whymatch')
const kyverno = join(folder, 'kyverno')

/** Kyverno takes far longer over the dump, so it is stopped once it has had this many times as long. */
const patience = 2

function build() {
  mkdirSync(folder, { recursive: true })
  execFileSync('go', ['build', '-o', whymatch, './cmd/whymatch'])
  const cli = 'github.com/kyverno/kyverno/cmd/cli/kubectl-kyverno'
  execFileSync('go', ['build', '-C', 'engine/verify/oracle', '-o', kyverno, cli])
}

/** Linux tells a running process's peak. */
function peakMegabytes(pid) {
  const kilobytes = /^VmHWM:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0
  return kilobytes / 1000
}

async function timed(program, args, timeout) {
  const start = performance.now()
  const child = spawn(program, args, { stdio: 'ignore', timeout })
  let megabytes = 0
  const watch = setInterval(() => {
    megabytes = Math.max(megabytes, peakMegabytes(child.pid))
  }, 100)
  const [code] = await once(child, 'exit')
  clearInterval(watch)
  if (code > 1) throw new Error(`${program} ${args.join(' ')} ends with ${code}.`)
  return { seconds: (performance.now() - start) / 1000, megabytes, isStopped: code === null }
}

async function medianSeconds(runs, program, args) {
  return median((await repeat(runs, () => timed(program, args))).map(({ seconds }) => seconds))
}

async function compare(what, runs, ours, theirs) {
  const [time, kyvernoTime] = [await medianSeconds(runs, whymatch, ours), await medianSeconds(runs, kyverno, theirs)]
  printRow(what, time / kyvernoTime, '×', 0.1, `${time.toFixed(3)} s against Kyverno's ${kyvernoTime.toFixed(3)} s`)
}

function written(name, text) {
  const path = join(folder, name)
  writeFileSync(path, text)
  return path
}

async function measureDump(checkout) {
  const policies = written('policies.yaml', libraryPolicies(checkout, 300).join('\n---\n'))
  const dump = written('list.yaml', asList(objects(5000)))
  // Kyverno's CLI crashes on a List.
  const documents = written('documents.yaml', objects(5000).join('---\n'))
  const ours = await timed(whymatch, ['explain', policies, dump])
  const timeout = Math.ceil(1000 * patience * ours.seconds)
  const theirs = await timed(kyverno, ['apply', policies, '--resource', documents], timeout)
  const kyvernoTime = `${theirs.seconds.toFixed(0)} s${theirs.isStopped ? ', when it was stopped' : ''}`
  const what = 'explain, 300 policies × 5,000 objects'
  printRow(what, ours.seconds / theirs.seconds, '×', 1, `${ours.seconds.toFixed(0)} s against Kyverno's ${kyvernoTime}`)
  printRow(`${what}: memory`, ours.megabytes, 'MB', 1000)
}

export async function measureCommand({ policies: checkout }) {
  build()
  const [policy, manifest] = ['examples/autogen/policy.yaml', 'engine/testdata/kubectl/get-deployment.yaml']
  const what = 'explain, one policy and one manifest'
  await compare(what, 15, ['explain', policy, manifest], ['apply', policy, '-r', manifest])
  if (!checkout) return console.log('For `test` and a dump, name a checkout of kyverno/policies with --policies.')
  await compare('test, on kyverno/policies', 3, ['test', checkout], ['test', checkout])
  await measureDump(checkout)
}
