// Secrets stay out of all that `whymatch explain` prints.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import { inflateRawSync } from 'node:zlib'
import { runCommand, scratchFolder } from './support/command.js'
import { policy, request } from './support/scenarios.js'
import { assertNoSecret, madeUp, textsWithSecrets } from './support/secrets.js'

function explain(t, policyText, requestText, ...flags) {
  const cwd = scratchFolder(t, { 'p.yaml': policyText, 'r.yaml': requestText })
  return runCommand(['explain', 'p.yaml', 'r.yaml', ...flags], { cwd })
}

/** All that was printed, and what its link holds. */
function everything({ stdout, stderr }) {
  const [, payload] = /#v1=([\w-]+)/.exec(stdout)
  return stdout + stderr + inflateRawSync(Buffer.from(payload, 'base64url'))
}

const when = (key, operator, value) =>
  policy({ more: `preconditions: {all: [{key: "{{ ${key} }}", operator: ${operator}, value: ${value}}]}` })
const withPassword = request({ data: `{password: ${madeUp}}` })
const formats = [['--trace'], ['--json']]

test('no kind of secret is in the text, the JSON or the link, unless it is asked for', async (t) => {
  const requests = textsWithSecrets.join('\n---\n')
  for (const format of formats) {
    assertNoSecret(everything(await explain(t, policy(), requests, '--link', ...format)))
  }
  const asked = await explain(t, policy(), withPassword, '--link', '--json', '--include-secrets')
  const { results, secrets } = JSON.parse(asked.stdout)
  assert.ok(results[0].flips.some(({ scenario }) => scenario.request.includes(madeUp)))
  assert.equal(secrets, undefined)
})

test('it says which fields were replaced, and that the answer is the same', async (t) => {
  const quoting = when('request.object.data.password', 'Equals', '"x*"')
  const { stdout } = await explain(t, quoting, withPassword)
  assert.match(
    stdout,
    /check: skipped.*`REDACTED-1`.*Secrets are left out:\n {2}data\.password \(r\.yaml:6\)\n.*is the same/s,
  )
  const { secrets } = JSON.parse((await explain(t, quoting, withPassword, '--json')).stdout)
  assert.deepEqual(secrets, {
    replaced: [{ source: 'request', line: 6, field: 'data.password', file: 'r.yaml', fileLine: 6 }],
    withheld: [],
    answerChanges: false,
  })
})

test('the verdict is that of the real text, and its reason shows nothing made of the secret', async (t) => {
  const derived = when('to_upper(request.object.data.password)', 'Equals', '"M*"')
  for (const format of formats) {
    const output = await explain(t, derived, withPassword, '--link', '--expect', 'applies', ...format)
    assert.equal(output.code, 0, output.stderr)
    assertNoSecret(everything(output))
    assert.match(output.stdout, /rests on a secret.*(is not the same|"answerChanges": true)/s)
  }
})

test('an excerpt, a problem and its fix quote no secret', async (t) => {
  const repeated = request({ data: `{password: ${madeUp}, password: ${madeUp}, enabled: yes}` })
  for (const format of formats) {
    const output = await explain(t, policy(), repeated, '--link', ...format)
    assert.match(output.stdout, /duplicate-key/)
    assertNoSecret(everything(output))
  }
})

test('a text that cannot be parsed gets its error and place, and is not shown', async (t) => {
  for (const format of formats) {
    const output = await explain(t, policy(), `kind: Secret\nstringData:\n  a: ${madeUp}: b\n`, '--link', ...format)
    assert.equal(output.code, 2)
    assert.match(output.stdout, /put the value in quotes/i)
    assert.match(output.stdout, /r\.yaml:3:|"fileLine": 3/)
    assertNoSecret(everything(output))
  }
})
