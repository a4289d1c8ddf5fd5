import assert from 'node:assert/strict'
import test from 'node:test'
import { assertAccessible, editor, eventually, setText, waitForOutcome } from './support/index.js'
import { button, deployment, excludeUser, openScenario, policy } from './support/playground.js'
import { shownText } from './support/sharing.js'

async function choose(page, menu, choice) {
  await button(page, menu).click()
  await button(page.locator(':popover-open'), choice).click()
}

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

  await choose(page, 'Requester:', 'bob')
  await waitForOutcome(page, 'excluded')
  assert.match(await editor(page, 'Request').innerText(), /# mine/)
  await button(page, 'Undo').click()
  await waitForOutcome(page, 'applies')

  await button(page, 'Namespace:').press('Enter')
  await page.getByLabel('Another namespace').fill('kube-public')
  await assertAccessible(page)
  await page.keyboard.press('Enter')
  await waitForOutcome(page, 'filtered')

  await choose(page, 'Operation:', /^DELETE/)
  await waitForOutcome(page, 'not-matched')

  await choose(page, 'Templates', 'kubectl scale')
  await page.getByText('UPDATE Deployment/scale kube-public/web').first().waitFor()
})

const names = ['a', 'b', 'c', 'd', 'e', 'f', 'g']
const named = (name) => ({ apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name, namespace: 'shop' } })

test('in a grid with no open cell, the menus change the request at the cursor, and JSON stays JSON', async (t) => {
  const items = names.map(named)
  const page = await openScenario(t, { policy: policy(), request: JSON.stringify({ kind: 'List', items }) }, 'applies')
  const shownItems = async () => JSON.parse(await shownText(page, 'Request')).items
  await editor(page, 'Request').press('ControlOrMeta+End')
  await page.getByText('7 of 7').waitFor()
  await editor(page, 'Request').getByText('"c"', { exact: true }).click()
  await page.getByText('3 of 7').waitFor()

  await choose(page, 'Namespace:', 'new-team')
  items[2].metadata.namespace = 'new-team'
  await eventually(async () => assert.deepEqual(await shownItems(), items))

  await choose(page, 'Templates', 'kubectl exec')
  await button(page, 'Operation: CONNECT').waitFor()
  await page.getByText('3 of 7').waitFor()
  assert.deepEqual((await shownItems()).toSpliced(2, 1), items.toSpliced(2, 1))
})

test('a template does not replace a text that cannot be read', async (t) => {
  const page = await openScenario(t, { policy: policy(), request: deployment() }, 'applies')
  await setText(page, 'Request', 'half: [typed')
  await choose(page, 'Templates', 'kubectl exec')
  await page.getByText('Nothing was changed: the request text cannot be read').waitFor()
  assert.equal(await shownText(page, 'Request'), 'half: [typed')
})

test('choosing the requester that an audit event has already leaves it as it is', async (t) => {
  const request = JSON.stringify({
    kind: 'Event',
    apiVersion: 'audit.k8s.io/v1',
    verb: 'create',
    user: { username: 'bob' },
    objectRef: { resource: 'configmaps', namespace: 'shop', name: 'a', apiVersion: 'v1' },
    requestObject: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' } },
  })
  const page = await openScenario(t, { policy: policy({ kind: 'ConfigMap' }), request }, 'applies')
  await choose(page, 'Requester:', /^bob/)
  await page.getByText('The request stays as it is.').waitFor()
  assert.equal(await shownText(page, 'Request'), request)
})
