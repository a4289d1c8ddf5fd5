// The user's installation, and what people paste when something has gone wrong.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import { assertAccessible, open, setText, waitForOutcome } from './support/index.js'
import { button, deployment, openScenario, policy } from './support/playground.js'
import { shownText } from './support/sharing.js'

test('an exception is ignored until one click turns exceptions on', async (t) => {
  const page = await open(t, '#example=exceptions-off')
  await waitForOutcome(page, 'applies')
  await page.locator('.result-summary', { hasText: 'would cover it, but this installation ignores it' }).waitFor()
  await assertAccessible(page)
  await button(page.locator('[data-outcome]'), /Turn PolicyExceptions on/).click()
  await waitForOutcome(page, 'excepted')
  assert.match(await shownText(page, 'Cluster'), /enabled: true\s+namespace: policy-exceptions/)
})

test('a pasted denial says what to paste instead, and selects the rule that it names', async (t) => {
  const policies = Array.from({ length: 8 }, (_, i) => policy({ name: `guard-${i}` })).join('---\n')
  const page = await openScenario(t, { policy: policy(), request: deployment() }, 'applies')
  await setText(page, 'Policy', policies)
  await setText(
    page,
    'Request',
    `Error from server: admission webhook "validate.kyverno.svc-fail" denied the request:

resource Deployment/team-a/web was blocked due to the following policies

guard-5:
  check: 'validation error: no'
`,
  )
  await page
    .locator('.problems')
    .getByText(/Paste the manifest that you applied.*guard-5\/check/)
    .waitFor()
  await setText(page, 'Request', deployment())
  await page.getByText('Out of date.').waitFor({ state: 'detached' })
  await page.locator('.result-name', { hasText: 'guard-5' }).waitFor()
})
