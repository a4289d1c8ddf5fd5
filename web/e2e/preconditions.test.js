import assert from 'node:assert/strict'
import { test } from 'node:test'
import { editor, open, setText, waitForOutcome } from './support/index.js'

const request = 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: web, namespace: team-a, labels: {app: web}}\n'

function policy(expression, context = []) {
  return `apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: policy}
spec:
  rules:
  - name: rule
    match: {any: [{resources: {kinds: [ConfigMap]}}]}
    context: ${JSON.stringify(context)}
    preconditions:
      all:
      - {key: "{{ ${expression} }}", operator: Equals, value: prod}
    validate: {deny: {}}
`
}

const openWith = (t, text) => open(t, `#policy=${encodeURIComponent(text)}&request=${encodeURIComponent(request)}`)

test('a missing key is an error until its default is added', async (t) => {
  const page = await openWith(t, policy('request.object.metadata.labels.env'))
  await waitForOutcome(page, 'error')
  await page.getByRole('button', { name: 'Add ||' }).first().click()
  await waitForOutcome(page, 'skipped')
  assert.match(await editor(page, 'Policy').innerText(), /labels\.env \|\| '' }}/)
})

test('outside data is unknown until Values gives it', async (t) => {
  const context = [{ name: 'ns', apiCall: { urlPath: '/api/v1/namespaces/{{ request.namespace }}' } }]
  const page = await openWith(t, policy('ns.metadata.labels.env', context))
  await waitForOutcome(page, 'unknown')
  await page
    .getByRole('button', { name: /Values/ })
    .first()
    .click()
  await waitForOutcome(page, 'skipped')
  await setText(page, 'Cluster', 'kind: Values\nglobalValues: {ns.metadata.labels.env: prod}\n')
  await waitForOutcome(page, 'applies')
})

test("the deepest work that the limits allow fits a worker's stack", async (t) => {
  const nest = (opening, inner, closing, depth) => opening.repeat(depth) + inner + closing.repeat(depth)
  const regex = `regex_match('${nest('(', 'a{0,350}', ')', 190)}', 'a') && 'prod'`
  const context = [{ name: 'e0', variable: { jmesPath: nest('not_null(', regex, ')', 60) } }]
  for (let i = 1; i < 39; i++) context.push({ name: `e${i}`, variable: { value: `{{ e${i - 1} }}` } })
  await waitForOutcome(await openWith(t, policy('e38', context)), 'applies')
})
