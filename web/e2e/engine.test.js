// dist/engine.js in Node.

import assert from 'node:assert/strict'
import { after, test } from 'node:test'
import { load } from '../../dist/engine.js'
import { run } from './support/command.js'
import { faultyEngine } from './support/faults.js'
import { celPolicy, policy, readExample, request } from './support/scenarios.js'
import { serveSite } from './support/server.js'

const usual = { policy: policy(), request: request() }
const outcomes = (report) => report.results.map((result) => result.outcome)
const codes = (report) => report.problems.map((problem) => problem.code)

const engine = await load()
after(() => engine.dispose())

async function loadFrom(t, intercept, options) {
  const host = await serveSite({ intercept })
  t.after(() => host.close())
  const engine = await load({ baseURL: host.url, ...options })
  t.after(() => engine.dispose())
  return { engine, host }
}

const missing = (name) => (path, response) => path.includes(name) && response.writeHead(503).end()

test('evaluate gives a report with traces, or outcomes alone', async () => {
  const report = await engine.evaluate(usual)
  assert.deepEqual([report.version, outcomes(report)], [1, ['applies']])
  assert.deepEqual(await engine.explain(usual, 0), report.results[0])
  assert.ok(report.results[0].trace)
  assert.equal((await engine.evaluate(usual, { trace: false })).results[0].trace, undefined)
})

test('the time functions see `now`, and otherwise the real time', async () => {
  const more = `preconditions: {all: [{key: "{{ time_before(time_now_utc(), '2001-01-01T00:00:00Z') }}", operator: Equals, value: true}]}`
  const scenario = { ...usual, policy: policy({ more }) }
  assert.deepEqual(outcomes(await engine.evaluate(scenario, { now: '2000-06-01T00:00:00+02:00' })), ['applies'])
  assert.deepEqual(outcomes(await engine.evaluate(scenario)), ['skipped'])
  await assert.rejects(engine.evaluate(scenario, { now: 'yesterday' }), /RFC 3339/)
})

test('evaluate, explain and flips leave the API server out under `asWritten`', async () => {
  const more = `preconditions: {all: [{key: "{{ request.object.metadata.uid || '' }}", operator: Equals, value: ""}]}`
  const scenario = { policy: policy({ more }), request: request() }
  const asWritten = { asWritten: true }
  assert.deepEqual(outcomes(await engine.evaluate(scenario)), ['skipped'])
  assert.deepEqual(outcomes(await engine.evaluate(scenario, asWritten)), ['applies'])
  assert.equal((await engine.explain(scenario, 0, asWritten)).outcome, 'applies')
  const flips = await engine.flips(scenario, 0, asWritten)
  assert.ok(flips.length > 0 && flips.every(({ outcome }) => outcome !== 'applies'))
})

test('a status flip is a scenario with that status', async () => {
  const [flip] = await engine.statusFlips(readExample('two-questions'), 0)
  const [result] = (await engine.evaluate(flip.scenario)).results
  assert.deepEqual([flip.status, result.status], ['pass', 'pass'])
})

test('any three strings resolve, and other arguments are refused by name', async () => {
  for (const text of ['', '\0', '\ud800', '{', '- - -', '\ufeff']) {
    assert.deepEqual(outcomes(await engine.evaluate({ policy: text, request: text, cluster: text })), [])
  }
  await assert.rejects(engine.evaluate({ policy: {}, request: '' }), /policy must be a string/)
  await assert.rejects(engine.explain(usual, 7), /no such result/)
})

test('calls made at once each get their own answer', async () => {
  const scenarios = [
    usual,
    { ...usual, policy: celPolicy('false') },
    { ...usual, request: request({ namespace: 'x' }) },
  ]
  const reports = await Promise.all([...scenarios, ...scenarios].map((scenario) => engine.evaluate(scenario)))
  assert.deepEqual(reports.flatMap(outcomes), [
    'applies',
    'skipped',
    'not-matched',
    'applies',
    'skipped',
    'not-matched',
  ])
})

test('the full module is fetched on first need, and again after a failure', async (t) => {
  const progress = []
  const { engine, host } = await loadFrom(t, missing('full-'), { onProgress: (news) => progress.push(news) })
  await engine.evaluate(usual)
  assert.deepEqual([progress[0].loaded, progress.at(-1).loaded], [0, progress[0].total])
  assert.ok(progress.every(({ module }) => module === 'core'))

  const withCEL = { ...usual, policy: celPolicy() }
  assert.deepEqual(codes(await engine.evaluate(withCEL)), ['engine-unavailable'])
  assert.deepEqual(outcomes(await engine.evaluate(usual)), ['applies'])
  host.intercept = undefined
  for (const scenario of [withCEL, usual, withCEL])
    assert.deepEqual(outcomes(await engine.evaluate(scenario)), ['applies'])
  assert.equal(host.requests.filter((path) => path.includes('full-')).length, 2)
})

test('one instance of the full module answers call after call', async (t) => {
  const { engine } = await loadFrom(t)
  await engine.evaluate({ policy: celPolicy(), request: `# ${'long '.repeat(1e6)}` })
  const grown = engine.memory()
  await engine.evaluate(usual)
  assert.ok(engine.memory() >= grown, 'the memory of an instance never shrinks')
})

test('a failed load names the file and the cause', async (t) => {
  await assert.rejects(loadFrom(t, missing('core-')), { code: 'engine-unavailable', message: /core-\w+\.wasm .*503/ })
  const frontPage = (path, response) => path.endsWith('.wasm') && response.end('<!doctype html>')
  await assert.rejects(loadFrom(t, frontPage), { message: /core-\w+\.wasm is not WebAssembly/ })
})

for (const fault of ['HANG', 'OVERFLOW', 'QUIT']) {
  test(`after ${fault} in the engine, the call ends in a problem and the next one works`, async (t) => {
    const { engine } = await loadFrom(t, faultyEngine)
    // With the watchdog's timer mocked, nothing else would keep the process alive.
    const keepAlive = setInterval(() => {}, 1000)
    t.after(() => clearInterval(keepAlive))
    t.mock.timers.enable({ apis: ['setTimeout'] })
    const stopped = engine.evaluate({ ...usual, request: `# ${fault}` })
    const next = engine.evaluate(usual)
    if (fault === 'HANG') await new Promise(setImmediate).then(() => t.mock.timers.runAll())
    assert.deepEqual(codes(await stopped), ['engine-stopped'])
    assert.deepEqual(outcomes(await next), ['applies'])
  })
}

test('dispose rejects waiting and later calls', async () => {
  const engine = await load()
  const waiting = engine.evaluate(usual)
  engine.dispose()
  await assert.rejects(waiting, /disposed/)
  await assert.rejects(engine.evaluate(usual), /disposed/)
})

test('a script ends by itself once it has its answer', async () => {
  const script = `import { load } from './dist/engine.js'
    console.log((await (await load()).evaluate(${JSON.stringify(usual)})).results[0].outcome)`
  assert.deepEqual(await run('node', ['--input-type=module', '-e', script]), {
    code: 0,
    stdout: 'applies\n',
    stderr: '',
  })
})
