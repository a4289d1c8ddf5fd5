import assert from 'node:assert/strict'
import { test } from 'node:test'
import { load } from '../../dist/engine.js'
import { policy, request } from './support/scenarios.js'

test('five thousand edits leave the engine’s memory flat', async (t) => {
  const engine = await load()
  t.after(() => engine.dispose())
  const scenario = { policy: policy(), request: request(), cluster: '' }
  // Each edit brings something new that a cache could keep: a text, a pattern, an expression, a kind.
  const edits = [
    (n) => ({ request: request({ name: `settings-${n}` }) }),
    (n) => ({ policy: policy({ more: `exclude: {any: [{resources: {names: ["x${n}-*"]}}]}` }) }),
    (n) => ({ request: request().replace('v1\nkind: ConfigMap', `example.org/v1\nkind: Kind${n}`) }),
    (n) => ({
      policy: policy({
        more: `preconditions: {all: [{key: "{{ request.a${n} || '' }}", operator: Equals, value: ""}]}`,
      }),
    }),
    (n) => ({ cluster: `{apiVersion: v1, kind: Namespace, metadata: {name: team-${n}}}` }),
  ]
  let settled
  for (let n = 0; n < 5000; n++) {
    Object.assign(scenario, edits[n % edits.length](n))
    assert.equal((await engine.evaluate(scenario)).results.length, 1)
    if (n === 1000) settled = engine.memory()
  }
  assert.ok(engine.memory() <= settled + 4 * 2 ** 20, `it grew from ${settled} to ${engine.memory()} bytes`)
})
