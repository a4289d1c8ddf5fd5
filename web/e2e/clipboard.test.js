// No Copy button gives a secret away.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { eventually } from './support/index.js'
import { button, openScenario, policy, precondition } from './support/playground.js'

const permissions = ['clipboard-read', 'clipboard-write']
const pin = 'Zq7hunter2xy'
/** The API server moves `stringData` to `data`, in base64. */
const encodedPin = btoa(pin)
const request = `apiVersion: v1\nkind: Secret\nmetadata: {name: a, namespace: team-a}\nstringData: {pin: ${pin}}\n`

async function copied(page, copyButton) {
  await page.evaluate(() => navigator.clipboard.writeText(''))
  await copyButton.click()
  return eventually(async () => (await page.evaluate(() => navigator.clipboard.readText())) || assert.fail('empty'))
}

const copiedBlock = (page, hasText) => copied(page, page.locator('.code-block', { hasText }).getByRole('button'))

test('a review has placeholders', async (t) => {
  const rule = precondition('base64_decode(request.object.data.pin)', 'NotEquals', pin)
  const page = await openScenario(t, { policy: policy({ kind: 'Secret', rule }), request }, 'skipped', { permissions })
  await page.getByRole('tab', { name: 'Coverage' }).click()
  const review = await copied(page, button(page, 'Copy for a review'))
  assert.match(review, /REDACTED-1.*Secrets were replaced/s)
  assert.ok(!review.includes(pin), review)
})

test('a note’s command and YAML have placeholders, and are otherwise as shown', async (t) => {
  const context = `
      context:
        - name: known
          configMap: {name: "{{ request.object.data.pin }}", namespace: team-a}`
  const rule = context + precondition('known.data.a', 'Equals', 'b')
  const page = await openScenario(t, { policy: policy({ kind: 'Secret', rule }), request }, 'error', { permissions })
  for (const hasText of ['kubectl get configmap', 'kind: ConfigMap']) {
    const shown = await page.locator('.code-block pre', { hasText }).textContent()
    assert.ok(shown.includes(encodedPin), shown)
    assert.equal((await copiedBlock(page, hasText)).trimEnd(), shown.replace(encodedPin, 'REDACTED-2'))
  }
})

test('a setting without secrets is copied whole', async (t) => {
  const page = await openScenario(t, { policy: policy({ kind: 'Secret' }), request }, 'applies', { permissions })
  await page.getByRole('tab', { name: 'Webhooks and settings' }).click()
  await page.locator('.settings .disclosure-summary', { hasText: 'kube-system,' }).click()
  const shown = await page.locator('.settings .code-block pre', { hasText: 'kube-system,' }).textContent()
  assert.equal((await copiedBlock(page, 'kube-system,')).trimEnd(), shown)
})
