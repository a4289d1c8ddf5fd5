// A check of the command never passes over its input.

import assert from 'node:assert/strict'
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { among, commandLine, expect, run } from './support/command.js'
import { policy, request } from './support/scenarios.js'

const broken = policy({ more: 'exlude: {}' })
const pod = 'apiVersion: v1\nkind: Pod\nmetadata: {name: web, namespace: team-a}\n'
const stream = (...documents) => documents.join('---\n')

test('lint follows links to folders, once each', async (t) => {
  const whymatch = among(t, { 'policies/p.yaml': policy(), 'elsewhere/broken.yaml': broken })
  const link = (target, name) => symlinkSync(target, join(whymatch.cwd, 'policies', name))
  link('../elsewhere', 'linked')
  link('.', 'circle')
  link('nowhere', 'dangling')
  expect(await whymatch('lint policies'), 1, /^policies\/linked\/broken\.yaml:.*unknown-field/m, /^2 files/m)
  link('nowhere.yaml', 'gone.yaml')
  expect(await whymatch('lint policies'), 2, /gone\.yaml: no such file/)
})

test('lint finds a policy with a slip in its header, named or not', async (t) => {
  const slips = [
    ['kyverno.io', 'kyvreno.io', 'kyvreno'],
    ['kyverno.io/v1', 'v1', '(apiVersion|`v1`)'],
    ['kind: Cluster', 'Kind: Cluster', '`Kind` for `kind`'],
    ['kind: ClusterPolicy\n', '', 'no `kind`'],
    ['kind: ClusterPolicy', 'kind: ClusterPolicies', 'no policy kind'],
  ]
  const files = Object.fromEntries(slips.map(([right, wrong], n) => [`${n}.yaml`, policy().replace(right, wrong)]))
  const errors = slips.map(([, , words], n) => new RegExp(`^${n}\\.yaml:\\d+:\\d+: error.*${words}`, 'm'))
  const whymatch = among(t, { 'good.yaml': policy(), ...files })
  expect(await whymatch(`lint good.yaml ${Object.keys(files).join(' ')}`), 1, ...errors)
  expect(await whymatch('lint .'), 1, ...errors)
})

test('lint names what it does not read, and fails where that may be a policy or a setting', async (t) => {
  const whymatch = among(t, {
    'p.yaml': policy(),
    'r.yaml': request(),
    '.hidden/p.yaml': broken,
    'other/unreadable.yaml': 'a: [\n',
    'other/values.yaml': stream('config: {excludeGroups: []}\n', 'colour: blue\n'),
  })
  expect(await whymatch('lint p.yaml r.yaml'), 0, /Left out: `r\.yaml` holds no policy/, /1 file without/)
  expect(await whymatch('lint .'), 0, /Hidden, and read only when named: \.hidden/)
  expect(await whymatch('lint . .hidden'), 1)
  expect(await whymatch('lint p.yaml other/unreadable.yaml'), 1, /yaml-syntax/)
  expect(await whymatch('lint p.yaml --cluster other/values.yaml'), 2, /values\.yaml:3/)
})

test('explain --expect fails when a request or a policy was left out', async (t) => {
  const whymatch = among(t, {
    'p.yaml': policy(),
    'r.yaml': request(),
    'capital.yaml': stream(request(), request({ namespace: 'other' }).replace('kind:', 'Kind:')),
    'shapeless.yaml': stream(request(), 'name: web\n'),
    'with-request.yaml': stream(policy(), request({ namespace: 'other' })),
    'with-cleanup.yaml': stream(policy(), 'apiVersion: kyverno.io/v2\nkind: CleanupPolicy\n'),
    'folder/p.yaml': policy(),
    'folder/r.yaml': request(),
    'folder/tsconfig.json': '{"exclude": ["dist"]}',
    'chart/r.yaml': request(),
    'chart/template.yaml': 'apiVersion: v1\nkind: Pod\n{{- if .Values.a }}\n',
  })
  expect(await whymatch('explain p.yaml capital.yaml --expect applies'), 2, /`Kind` for `kind`/)
  expect(await whymatch('explain p.yaml shapeless.yaml'), 0, /Left out: `shapeless\.yaml:8`/)
  expect(await whymatch('explain p.yaml shapeless.yaml --expect applies'), 2, /left out\. `shapeless\.yaml:8`/)
  expect(await whymatch('explain with-request.yaml r.yaml --expect applies'), 2, /does not belong in POLICY/)
  expect(await whymatch('explain with-cleanup.yaml r.yaml --expect applies'), 2, /CleanupPolicy/)
  expect(await whymatch('explain p.yaml chart --expect applies'), 2, /template\.yaml/)
  expect(await whymatch('explain folder --expect applies'), 0, /Left out: `folder\/tsconfig\.json:1`/)
})

test('a ConfigMap in a mixed stream is judged if a wildcard can select it', async (t) => {
  const everything = policy().replace('[ConfigMap]', '["*"]').replace('spec:', 'spec:\n  background: false')
  const whymatch = among(t, { 'p.yaml': everything, 'r.yaml': stream(pod, request({ namespace: 'other' })) })
  const all = stream(everything, pod, request({ namespace: 'other' }))
  expect(await whymatch('explain - --expect applies', { input: all }), 1, /not-matched for CREATE ConfigMap/)
  expect(await whymatch('explain p.yaml r.yaml --expect applies'), 1, /not-matched for CREATE ConfigMap/)
})

test('check does not let a later request answer for one that has an error', async (t) => {
  const whymatch = among(t, {
    'a/policy.yaml': policy(),
    'a/request.yaml': stream('operation: get\n', request()),
    'a/example.yaml': 'expect: [{request: 0, outcome: applies}]\n',
    'b/example.yaml': 'expect: [{request: 0, outcome: applies}]\n',
  })
  expect(await whymatch('check a'), 1, /Line 1 of the request/)
  expect(await whymatch('check b'), 2, /policy\.yaml: no such file/)
})

test('lint and check leave secrets out, unless they are asked for', async (t) => {
  const secret = 'made-up-value'
  const generate = `generate: {apiVersion: v1, kind: Secret, name: a, namespace: b, colour: red, data: {stringData: {a: ${secret}}}}`
  const comparing = policy({
    more: 'preconditions: {all: [{key: "{{ request.object.data.password }}", operator: Equals, value: a}]}',
  })
  const whymatch = among(t, {
    'p.yaml': `apiVersion: kyverno.io/v1\nkind: ClusterPolicy\nmetadata: {name: a}\nspec:\n  rules:\n  - name: a\n    ${generate}\n`,
    'a/policy.yaml': comparing,
    'a/request.yaml': request({ data: `{password: ${secret}}` }),
    'a/example.yaml': 'expect: [{request: 0, outcome: applies}]\n',
  })
  for (const line of ['lint p.yaml', 'check a']) {
    const output = await whymatch(line)
    expect(output, 1)
    assert.ok(!output.stdout.includes(secret), output.stdout)
    expect(await whymatch(`${line} --include-secrets`), 1, new RegExp(secret))
  }
})

test('a reader that goes away is no failure, and changes no exit code', async (t) => {
  const policies = Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`many/${i}.yaml`, broken]))
  const { cwd } = among(t, { ...policies, 'p.yaml': policy(), 'r.yaml': stream(...Array(1000).fill(request())) })
  for (const [line, code] of [
    ['lint many', 1],
    ['explain p.yaml r.yaml', 0],
  ]) {
    const output = await run('bash', ['-o', 'pipefail', '-c', `"$0" "$@" ${line} | head -1`, ...commandLine], { cwd })
    assert.deepEqual([output.code, output.stderr], [code, ''])
  }
})
