import assert from 'node:assert/strict'
import test from 'node:test'
import { setImmediate as settle } from 'node:timers/promises'
import { Session } from './session.ts'

const texts = (policy) => ({ policy, request: '', cluster: '' })

/** A report on the rules named in `policy`, for one request. */
function reportOn({ policy }) {
  if (policy === 'broken') return { results: [], rules: [], requests: [], problems: [], unreadable: ['policy'] }
  const rules = policy.split(' ').map((rule, origin) => ({ policy: 'p', rule, origin }))
  const results = rules.map((rule, ruleIndex) => ({ ...rule, ruleIndex, request: 0, trace: {} }))
  return { results, rules, requests: [{}], problems: [] }
}

/** A session whose engine answers only when it is told to. */
async function start(t, policy) {
  const calls = []
  const call = (_method, _params, scenario) =>
    new Promise((resolve, reject) => calls.push({ scenario, resolve, reject }))
  const session = new Session({ engine: async () => ({ call }) }, texts(policy))
  t.after(() => session.dispose())
  async function answer(position = 0) {
    await settle()
    const [{ scenario, resolve }] = calls.splice(position, 1)
    resolve(reportOn(scenario))
    await settle()
  }
  await answer()
  return { session, calls, answer, type: (text) => session.buffers.policy.replace(text) }
}

test('typing during a question leads to one more, about the latest text', async (t) => {
  const { session, calls, answer, type } = await start(t, 'a')
  for (const text of ['b', 'c', 'd']) {
    type(text)
    await settle()
  }
  await answer()
  assert.deepEqual(
    calls.map(({ scenario }) => scenario.policy),
    ['d'],
  )
  await answer()
  assert.equal(session.evaluation.pending.value, false)
})

test('another scenario does not wait for a slow answer, which is then dropped', async (t) => {
  const { session, answer, type } = await start(t, 'a')
  type('slow')
  await settle()
  session.open(texts('other'))
  await answer(1)
  await answer(0)
  assert.equal(session.evaluation.latest.value.scenario.policy, 'other')
})

test('the last readable answer outlives a broken text and a failed engine', async (t) => {
  const { session, calls, answer, type } = await start(t, 'a')
  type('broken')
  await answer()
  assert.equal(session.evaluation.stale.value, true)
  type('b')
  await settle()
  calls.pop().reject(new Error('it died'))
  await settle()
  assert.equal(session.evaluation.failure.value, 'it died')
  assert.equal(session.evaluation.readable.value.scenario.policy, 'a')
  void session.evaluation.run()
  await answer()
  assert.deepEqual([session.evaluation.failure.value, session.evaluation.stale.value], [undefined, false])
})

test('the selection follows a rule that moves, and stays on one that is renamed', async (t) => {
  const { session, answer, type } = await start(t, 'a b')
  session.selection.select(1)
  for (const [text, selected] of [
    ['x a b', 'b'],
    ['a renamed', 'renamed'],
    ['a', 'a'],
  ]) {
    type(text)
    await answer()
    assert.equal(session.selection.explained.value.result.rule, selected)
  }
})

test('typed text stays one click away through any number of opened scenarios', async (t) => {
  const { session, type } = await start(t, 'a')
  type('mine')
  session.open(texts('first'))
  session.open(texts('second'))
  session.restore(session.earlier.value[0])
  assert.deepEqual([session.scenario.value.policy, session.edited.value], ['mine', true])
})

test('editing an example does not cost the text that it displaced', async (t) => {
  const { session, type } = await start(t, 'a')
  const kept = () => session.earlier.value.map(({ scenario }) => scenario.policy)
  type('mine')
  session.open(texts('first'), { title: 'First', example: 'first' })
  type('tried')
  session.open(texts('second'), { title: 'Second', example: 'second' })
  session.open(texts('linked'))
  assert.deepEqual(kept(), ['tried', 'mine'])
  session.restore(session.earlier.value[1])
  assert.deepEqual(kept(), ['tried', 'linked'])
})

test('resumed text is set aside once, when a substantial part of it goes in any way', async (t) => {
  const resumed = 'first line\n# typed on another day\nlast line'
  const removals = {
    'a file': (session) => session.applyScenario(texts('other')),
    'a paste over a part': ({ buffers }) => buffers.policy.dispatch({ changes: { from: 11, to: 33, insert: 'x' } }),
    'key by key': ({ buffers }) => {
      for (let to = 33; to > 11; to--) buffers.policy.dispatch({ changes: { from: to - 1, to } })
    },
  }
  for (const [name, remove] of Object.entries(removals)) {
    const { session, type } = await start(t, 'a')
    const kept = () => session.earlier.value.filter(({ edited }) => edited).map(({ scenario }) => scenario.policy)
    session.restore({ scenario: texts(resumed), edited: true })
    type(`${resumed} and a long afterthought`)
    type(resumed.slice(0, -2))
    assert.deepEqual(kept(), [], name)
    remove(session)
    type('')
    assert.deepEqual(kept(), [resumed], name)
  }
})

test('no typed text is dropped, however many and large they are', async (t) => {
  const { session, type } = await start(t, 'a')
  const typed = Array.from({ length: 20 }, (_, n) => `${n}`.padEnd(200_000, 'x'))
  for (const text of typed) {
    type(text)
    session.open(texts('example'), { title: 'Example', example: 'example' })
  }
  assert.deepEqual(
    session.earlier.value.map(({ scenario }) => scenario.policy),
    typed.toReversed(),
  )
  session.forgetEarlier()
  assert.deepEqual(session.earlier.value, [])
  session.message.value.action.run()
  assert.equal(session.earlier.value.length, typed.length)
})

test('a result that a link picked is selected once it is there, and is passed on by its new position', async (t) => {
  const { session, answer, type } = await start(t, 'a')
  session.open(texts('a b'))
  session.pick({ request: 0, origin: 1 })
  await answer()
  assert.equal(session.selection.explained.value.result.rule, 'b')
  session.selection.select(1)
  type('x a b')
  await answer()
  assert.equal(session.picked.value.origin, 2)
})

test('a fix applies only to the text it was made for, and can be undone', async (t) => {
  const { session, type } = await start(t, 'a\r\n😀 b')
  const madeFor = session.scenario.value
  const fix = { title: 'Fix', edits: [{ source: 'policy', line: 2, column: 4, endLine: 2, endColumn: 5, text: 'c' }] }
  session.applyFix(fix, madeFor)
  assert.equal(session.scenario.value.policy, 'a\n😀 c')
  session.message.value.action.run()
  assert.equal(session.scenario.value.policy, 'a\n😀 b')
  type('a\nlonger')
  session.applyFix(fix, madeFor)
  assert.equal(session.scenario.value.policy, 'a\nlonger')
  assert.match(session.message.value.text, /not applied/)
})
