import assert from 'node:assert/strict'
import test from 'node:test'
import { assertAccessible, editor, eventually, setText, waitForOutcome } from './support/index.js'
import { button, deployment, excludeUser, openScenario, policy } from './support/playground.js'

test('a kind is completed, and a field explains itself', async (t) => {
  const page = await openScenario(t, { policy: policy({ kind: 'Service' }), request: deployment() }, 'not-matched')
  await editor(page, 'Policy').getByText('operations').hover()
  await eventually(async () => {
    await editor(page, 'Policy').getByText('operations').click()
    await page.keyboard.press('F1')
    await page.locator('.editor-help', { hasText: 'CREATE and UPDATE' }).waitFor({ timeout: 1000 })
  })

  await setText(page, 'Policy', 'match:\n  any:\n  - resources:\n      kinds:\n      - ')
  await page.keyboard.type('Deploy')
  await page.getByRole('option').first().waitFor()
  await assertAccessible(page)
  await page.keyboard.press('Tab')
  await waitForOutcome(page, 'applies')
})

test('the controls edit the request’s text', async (t) => {
  const page = await openScenario(
    t,
    { policy: policy({ rule: excludeUser('bob') }), request: `# mine\n${deployment()}` },
    'applies',
  )
  const choose = async (menu, choice) => {
    await button(page, menu).click()
    await button(page.locator(':popover-open'), choice).click()
  }

  await choose('Requester:', 'bob')
  await waitForOutcome(page, 'excluded')
  assert.match(await editor(page, 'Request').innerText(), /# mine/)
  await button(page, 'Undo').click()
  await waitForOutcome(page, 'applies')

  await button(page, 'Namespace:').press('Enter')
  await page.getByLabel('Another namespace').fill('kube-public')
  await assertAccessible(page)
  await page.keyboard.press('Enter')
  await waitForOutcome(page, 'filtered')

  await choose('Operation:', /^DELETE/)
  await waitForOutcome(page, 'not-matched')

  await choose('Templates', 'kubectl scale')
  await page.getByText('UPDATE Deployment/scale kube-public/web').first().waitFor()
})
