// Why an object passes or fails, and what is written afterwards, in the command.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import { clusterPolicy, joined } from './support/admissions.js'
import { cloneOfSecret, permittedClone } from './support/afterwards.js'
import { among, expect, runCommand } from './support/command.js'
import { assertNoSecret } from './support/secrets.js'

const filesOf = ({ policy, request, cluster }) => ({ 'p.yaml': policy, 'r.yaml': request, 'c.yaml': cluster })

test('explain lists every failing place, and what would make it pass', async () => {
  expect(
    await runCommand(['explain', 'examples/latest-tag']),
    0,
    /✗ spec\.containers\[app\]\.image\n +the policy asks: \*:\* & !\*:latest \(.*policy\.yaml:19\)\n +the object has: +nginx:latest \(.*request\.yaml:11\)/,
    /✗ spec\.containers\[logs\]\.image/,
    /→ It would pass if/,
  )
})

test('a cloned Secret and a value that is looked up are printed with placeholders', async (t) => {
  const lookup = clusterPolicy({
    name: 'quote/secret',
    kind: 'Namespace',
    spec: '\n  emitWarning: true\n  background: false',
    rule: [
      'context: [{name: a, apiCall: {urlPath: /api/v1/namespaces/platform/secrets/registry, jmesPath: base64_decode(data.a)}}]',
      'validate: {message: "{{ to_upper(a) }}", pattern: {metadata: {name: "{{ a }}"}}}',
    ],
  })
  const whymatch = among(t, filesOf({ ...permittedClone, policy: joined(permittedClone.policy, lookup) }))
  const text = await whymatch('explain p.yaml r.yaml c.yaml --trace')
  expect(text, 0, /allowed ─► Secret team-a\/registry created/, /^ +\+ +a: UkVEQUNURUQt/m, /policy asks: REDACTED-1/)
  const json = await whymatch('explain p.yaml r.yaml c.yaml --json')
  const [{ generated, afterwards }] = JSON.parse(json.stdout).admissions
  assert.equal(atob(generated[0].data.a), 'REDACTED-1')
  assert.ok(afterwards[0].diff.length > 0)
  assertNoSecret(text.stdout + json.stdout)
})

test('lint fails on a missing permission only if it is told of the cluster', async (t) => {
  const whymatch = among(t, filesOf(cloneOfSecret))
  expect(await whymatch('lint p.yaml --strict'), 0, /info: .*`--cluster`.*\[missing-permission\]/)
  expect(await whymatch('lint p.yaml --cluster c.yaml'), 1, /error: .*\[missing-permission\]/)
})
