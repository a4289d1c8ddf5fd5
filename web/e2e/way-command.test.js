// A request's way, its decision and the statuses, in the command.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import { addsTier, clusterPolicy, deniedByLabel, joined, wantsProbes, workload } from './support/admissions.js'
import { among, expect } from './support/command.js'
import { linkTo } from './support/scenarios.js'
import { assertNoSecret, madeUp } from './support/secrets.js'

const files = { 'policies/a.yaml': wantsProbes(), 'policies/b.yaml': addsTier(), 'r.yaml': workload() }

test('explain prints the way, the change, the statuses and who wrote a deciding value', async (t) => {
  expect(
    await among(t, files)('explain policies r.yaml'),
    0,
    /^ {2}API server \+\d+ defaults ─► tag\/add-tier \+1 label ─► .*guard\/probes ✗ ─► denied$/m,
    /^ {4}\+ {5}tier: web$/m,
    /kubectl prints:\n.*denied the request/,
    /guard \/ probes: applies · fail\n.* ─ pattern ✗\n/,
    /Origin: `tier: web` was added by `tag\/add-tier`, policies\/b\.yaml:13/,
  )
})

test('--as-written leaves the API server out, and --json has the admission', async (t) => {
  const { admissions, results } = JSON.parse(
    (await among(t, files)('explain policies r.yaml --as-written --json')).stdout,
  )
  const [{ decision, object, way }] = admissions
  assert.deepEqual([decision, object.metadata.labels, object.spec.replicas], ['denied', { tier: 'web' }, undefined])
  assert.deepEqual(
    way.map(({ by, diff }) => [by.name, diff.at(-1).at.file, diff.at(-1).at.fileLine]),
    [['tag/add-tier', 'policies/b.yaml', 13]],
  )
  assert.deepEqual(
    results.map(({ status }) => status),
    ['fail', 'pass'],
  )
})

test('check verifies expect-status, and the status and the decision of a folder', async (t) => {
  const embed = (attributes) => `<why-match ${attributes} link="${linkTo(deniedByLabel)}"></why-match>\n`
  const whymatch = among(t, {
    'a.html': ['rule=probes expect-status=fail', 'expect=applies expect-status=fail', 'expect-status=ok']
      .map(embed)
      .join(''),
    'folder/policy.yaml': deniedByLabel.policy,
    'folder/request.yaml': deniedByLabel.request,
    'folder/example.yaml': 'expect:\n  - {rule: probes, status: fail, decision: denied}\n  - {decision: allowed}',
  })
  expect(
    await whymatch('check .'),
    2,
    /^a\.html:2: expected the status fail, got pass\./m,
    /^a\.html:3: `ok` is not a status/m,
    /^folder\/example\.yaml:3: expected the decision allowed, got denied\./m,
    /2 met, 2 not met; 1 could not be checked/,
  )
})

test('no object, diff, message or warning holds a secret, and the decision is the real one', async (t) => {
  const decoded = 'base64_decode(request.object.data.key)'
  const ofSecrets = (name, spec, ...rule) => clusterPolicy({ name, kind: 'Secret', spec, rule })
  const refusing = (name, failureAction, conditions) =>
    ofSecrets(
      name,
      '\n  emitWarning: true',
      `validate: {failureAction: ${failureAction}, message: "{{ ${decoded} }}", deny: {conditions: {all: [${conditions}]}}}`,
    )
  const policy = joined(
    ofSecrets('copy/key', '', `mutate: {patchStrategicMerge: {metadata: {labels: {a: "{{ to_upper(${decoded}) }}"}}}}`),
    refusing('warn/always', 'Audit', '{key: a, operator: Equals, value: a}'),
    refusing('block/named', 'Enforce', '{key: "{{ request.name }}", operator: Equals, value: named}'),
    refusing('block/weak', 'Enforce', `{key: "{{ ${decoded} }}", operator: Equals, value: "*-weak"}`),
  )
  const secret = (name, key) => `apiVersion: v1\nkind: Secret\nmetadata: {name: ${name}}\nstringData: {key: ${key}}\n`
  const request = joined(secret('fine', madeUp), secret('named', madeUp), secret('other', `${madeUp}-weak`))
  const whymatch = among(t, { 'p.yaml': policy, 'r.yaml': request })
  const [text, json] = await Promise.all(['--trace', '--json'].map((flag) => whymatch(`explain p.yaml r.yaml ${flag}`)))
  for (const { stdout } of [text, json]) {
    assertNoSecret(stdout)
    assert.ok(!stdout.includes(btoa(madeUp.slice(0, 9))))
  }
  const { admissions, results, secrets } = JSON.parse(json.stdout)
  const [fine, named, weak] = admissions
  assert.match(fine.warnings[0], /REDACTED/)
  assert.match(named.message, /REDACTED/)
  assert.deepEqual([weak.decision, weak.message, weak.object], ['denied', undefined, undefined])
  assert.deepEqual([results.at(-1).status, secrets.answerChanges], ['fail', true])
})
