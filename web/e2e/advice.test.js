import assert from 'node:assert/strict'
import { test } from 'node:test'
import { assertAccessible, editor, eventually, open, setText, waitForOutcome } from './support/index.js'
import { button, deployment, openScenario, policy, precondition } from './support/playground.js'
import { linkTo } from './support/scenarios.js'
import { shownText } from './support/sharing.js'

const replicated = policy({ rule: precondition('request.object.spec.replicas', 'GreaterThan', 1) })
const showTab = (page, name) => page.getByRole('tab', { name }).click()

test('comparing a rule with its CEL rewrite lists what they treat differently', async (t) => {
  const page = await open(t, '#example=cel-migration')
  await showTab(page, 'Coverage')
  await page.getByLabel('Compare with').selectOption({ index: 1 })
  const derived = page.getByRole('list', { name: 'Derived requests' }).getByRole('listitem')
  assert.match(await derived.filter({ hasText: 'draft-*' }).innerText(), /old\s+not checked[\s\S]*new\s+denied/)
  await assertAccessible(page)
  await derived
    .filter({ hasText: 'DELETE' })
    .getByRole('button', { name: /^Try it/ })
    .press('Enter')
  await eventually(async () => assert.match(await editor(page, 'Request').innerText(), /operation: DELETE/))
})

test('a flip edits the text, keeps its comments, and can be undone', async (t) => {
  const page = await openScenario(t, { policy: replicated, request: `# mine\n${deployment('team-a', 1)}` }, 'skipped')
  const flip = button(page, /It would apply if .*replicas were 2/)
  await flip.click()
  await waitForOutcome(page, 'applies')
  assert.match(await editor(page, 'Request').innerText(), /# mine[\s\S]*replicas: 2/)
  await button(page, 'Undo').click()
  await waitForOutcome(page, 'skipped')

  await t.test('one of an earlier text does not overwrite what is being typed', async () => {
    await flip.waitFor()
    await setText(page, 'Request', 'half: [typed')
    await eventually(async () => assert.equal(await flip.getAttribute('aria-disabled'), 'true'))
    await flip.dispatchEvent('click')
    assert.equal((await editor(page, 'Request').innerText()).trim(), 'half: [typed')
  })
})

test('the map lists the holes, each with its line and a request to try', async (t) => {
  const page = await open(t, '#example=availability-guardrail', { permissions: ['clipboard-read', 'clipboard-write'] })
  await showTab(page, 'Coverage')
  await button(page, 'Copy for a review').click()
  await eventually(async () =>
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /\n- .*`Deployment\/scale`/),
  )
  const hole = page.getByRole('listitem').filter({ hasText: 'Anything that fails the precondition' })
  await hole.getByRole('button', { name: 'policy:25' }).waitFor()
  await hole.getByRole('button', { name: /^Try it/ }).focus()
  await page.keyboard.press('Enter')
  await button(page, 'Undo').waitFor()
  await showTab(page, 'Answer')
  await waitForOutcome(page, 'skipped', 'readiness')
})

test('a policy alone is offered a request that it selects', async (t) => {
  const page = await open(t, linkTo({ policy: replicated }))
  await button(page, 'Write a request that it selects').click()
  await waitForOutcome(page, 'applies')

  await t.test('and is told when there is none', async () => {
    await setText(page, 'Policy', policy({ rule: precondition('request.namespace', 'Equals', 'kube-system') }))
    await setText(page, 'Request', '')
    await button(page, 'Write a request that it selects').click()
    await page.getByText('No request that the rule selects was found').first().waitFor()
  })
})

test('flips and the map are accessible in light and in dark', async (t) => {
  const page = await open(t, '#example=availability-guardrail')
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme })
    await showTab(page, 'Answer')
    await page.getByRole('list', { name: 'What would change it' }).waitFor()
    await assertAccessible(page)
    await showTab(page, 'Coverage')
    await page.getByRole('list', { name: 'How far a request can get' }).waitFor()
    await assertAccessible(page)
  }
})

test('a cell takes the place of the selected request only, and the selection stays on it', async (t) => {
  const before = `# first\n${deployment('one')}---\n# second\n`
  const after = `---\n${deployment('three')}`
  const page = await openScenario(t, { policy: policy(), request: before + deployment('two') + after }, 'applies')
  await editor(page, 'Request').getByText('two').click()
  await showTab(page, 'Coverage')
  await button(page, /try UPDATE of Deployment in two/).click()
  await button(page, 'Operation: UPDATE').waitFor()
  await page.getByText('2 of 3').waitFor()
  const text = await shownText(page, 'Request')
  assert.ok(text.startsWith(before) && text.endsWith(after), text)
})
