import assert from 'node:assert/strict'
import test from 'node:test'
import { assertAccessible, editor, eventually, newPage, open, setText, site, waitForOutcome } from './support/index.js'
import { button, deployment, excludeUser, openScenario, policy, precondition } from './support/playground.js'

const replicas = precondition('request.object.spec.replicas', 'GreaterThan', 1)
const usual = { policy: policy({ rule: replicas }), request: deployment() }
const answer = (page) => page.getByRole('region', { name: 'Answer' })

const exception = `---
apiVersion: kyverno.io/v2
kind: PolicyException
metadata: {name: let-web-in, namespace: team-a}
spec:
  background: false
  exceptions: [{policyName: guard, ruleNames: [check]}]
  match: {any: [{resources: {kinds: [Deployment]}}]}
`
const apiCall = `
      context:
        - name: pods
          apiCall: {urlPath: /api/v1/pods, jmesPath: "items | length(@)"}${precondition('pods', 'GreaterThan', 1)}`

test('the first example is answered on a laptop’s screen, with nothing to scroll', async (t) => {
  const page = await open(t, '', { viewport: { width: 1366, height: 650 } })
  await page.locator('[data-outcome="applies"][data-status="fail"]').waitFor()
  const lastPart = await button(page, /^It would pass if/).boundingBox()
  assert.ok(lastPart.y + lastPart.height < 650)
  assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), 650)
  await assertAccessible(page)

  await button(page, 'Examples').click()
  await button(page, /^Native admission policies/).click()
  assert.equal(await page.locator('.example-group').count(), 1)
  await page.getByRole('searchbox').fill('scale')
  await assertAccessible(page)
  const example = page.locator('.example').first()
  const title = await example.locator('strong').innerText()
  await example.click()
  await page.getByRole('heading', { level: 1, name: title }).waitFor()
  await page.locator('[data-outcome]').first().waitFor()
})

test('typing gives each outcome', async (t) => {
  const cluster = 'features: {policyExceptions: {enabled: true, namespace: team-a}}'
  const page = await openScenario(t, { ...usual, cluster }, 'applies')
  for (const [outcome, policyText, request = deployment()] of [
    ['skipped', usual.policy, deployment('team-a', 1)],
    ['not-sent', usual.policy, deployment('kube-system')],
    ['filtered', usual.policy, deployment('kube-public')],
    ['not-matched', policy({ kind: 'Service' })],
    ['excluded', policy({ rule: excludeUser('alice') })],
    ['error', policy({ rule: precondition('request.object.spec.absent', 'Equals', 1) })],
    ['excepted', usual.policy + exception],
    ['invalid-policy', policy({ spec: '\n  backgrund: true' })],
    ['unknown', policy({ rule: apiCall })],
  ]) {
    await setText(page, 'Policy', policyText)
    await setText(page, 'Request', request)
    await waitForOutcome(page, outcome, 'check')
  }
  await answer(page).getByText('kind: Values').waitFor()
  await answer(page).getByRole('status').filter({ hasText: 'Unknown.' }).waitFor()
})

test('the deciding lines are marked, and a check leads to its two sides', async (t) => {
  const page = await openScenario(t, { ...usual, request: deployment('team-a', 1) }, 'skipped')
  await editor(page, 'Request').locator('.cm-deciding-line', { hasText: 'replicas: 1' }).waitFor()
  await editor(page, 'Policy').locator('.cm-deciding-line').first().waitFor()

  await button(page, 'Every check').click()
  const check = page.locator('button.step', { hasText: 'Deployment' }).last()
  await check.hover()
  for (const name of ['Policy', 'Request']) await editor(page, name).locator('.cm-pointed').first().waitFor()
  await assertAccessible(page)
  await check.click()
  await editor(page, 'Policy').and(page.locator(':focus')).waitFor()
})

test('broken YAML is underlined, and the last answer stays, marked as out of date', async (t) => {
  const page = await openScenario(t, usual, 'applies')
  await editor(page, 'Request').press('ControlOrMeta+End')
  await page.keyboard.type('a: [')
  await page.getByText('Out of date').waitFor()
  await editor(page, 'Request')
    .locator('.cm-lintRange-error, .cm-lintPoint-error')
    .first()
    .waitFor({ state: 'attached' })
  await waitForOutcome(page, 'applies')
  await assertAccessible(page)
  await page.keyboard.type(']')
  await page.getByText('Out of date').waitFor({ state: 'detached' })
})

test('a reload keeps the last keystroke, and an example leaves the text one click away', async (t) => {
  const page = await openScenario(t, usual, 'applies')
  await setText(page, 'Request', deployment('team-a', 1))
  await page.reload()
  await waitForOutcome(page, 'skipped', 'check')

  await button(page, 'Examples').click()
  await page.locator('.example').first().click()
  await button(page, 'Next example').click()
  await button(page, 'Back to your text').click()
  await waitForOutcome(page, 'skipped', 'check')
})

test('a failed load says why, and a retry answers what was typed meanwhile', async (t) => {
  const page = await newPage(t)
  await page.route('**/*.wasm', (route) => route.fulfill({ status: 503 }))
  await page.goto(site.url)
  await page.getByRole('alert').filter({ hasText: '503' }).waitFor()
  await setText(page, 'Policy', usual.policy)
  await setText(page, 'Request', deployment('team-a', 1))
  await page.getByRole('alert').filter({ hasText: '503' }).waitFor()

  const { promise: released, resolve: release } = withResolvers()
  await page.route('**/*.wasm', (route) => released.then(() => route.continue()))
  await button(page, 'Retry').click()
  await page.getByRole('progressbar').waitFor()
  release()
  await waitForOutcome(page, 'skipped', 'check')
})

function withResolvers() {
  let resolve
  const promise = new Promise((settle) => {
    resolve = settle
  })
  return { promise, resolve }
}

test('a refused policy shows what it would have said, and its fix can be undone', async (t) => {
  const page = await openScenario(
    t,
    { ...usual, policy: usual.policy.replace('operations', 'operatons') },
    'invalid-policy',
  )
  await page.locator('.would-be').getByText('Applies', { exact: true }).waitFor()
  await assertAccessible(page)
  await page.locator('.problems .fix').first().click()
  await waitForOutcome(page, 'applies')
  await button(page, 'Undo').click()
  await waitForOutcome(page, 'invalid-policy')
})

test('the autogen variant that concerns the request leads, and the webhooks can be seen', async (t) => {
  const page = await openScenario(t, { policy: policy({ kind: 'Pod' }), request: deployment() }, 'applies')
  assert.equal(await page.locator('[data-rule]').first().getAttribute('data-rule'), 'autogen-check')
  await button(page, /variants of this rule/).click()
  await waitForOutcome(page, 'not-matched', 'check')

  await page.getByRole('tab', { name: 'Webhooks' }).click()
  await editor(page, 'Webhook configuration').getByText('deployments').first().waitFor()
  await answer(page).getByText('resourceFilters', { exact: true }).waitFor()
  await assertAccessible(page)
})

test('the cursor selects among several requests', async (t) => {
  const page = await openScenario(
    t,
    { ...usual, request: [deployment(), deployment('team-b', 1)].join('---\n') },
    'skipped',
  )
  await editor(page, 'Request').press('ControlOrMeta+End')
  await page.locator('.result-selected[data-outcome="skipped"]').waitFor()
  await button(page, 'Namespace: in team-b').waitFor()
  await page.locator('.overview').getByRole('button', { name: 'Applies' }).click()
  await button(page, 'Namespace: in team-a').waitFor()
  await assertAccessible(page)
})

test('many rules and requests make a grid that filters and explains', async (t) => {
  const policies = Array.from({ length: 120 }, (_, i) =>
    policy({ name: `p${i}`, kind: i === 99 ? 'Deployment' : 'Service' }),
  )
  const request = [deployment(), deployment('kube-system')].join('---\n')
  const page = await openScenario(t, { policy: policies.join('---\n'), request }, 'not-matched')
  await button(page, 'Not matched 238').waitFor()
  assert.ok((await page.locator('[data-outcome]').count()) < 240)

  await button(page, 'Not sent 1').click()
  await page.locator('[data-outcome="not-sent"]').click()
  await page.getByRole('list', { name: 'Stages' }).waitFor()
  await page.getByRole('rowheader', { name: 'p99' }).waitFor()
  await assertAccessible(page)
})

test('a phone in the dark, and a laptop at 200%, keep the outcome in sight', async (t) => {
  const page = await openScenario(t, usual, 'applies', { colorScheme: 'dark' })
  for (const viewport of [
    { width: 320, height: 640 },
    { width: 683, height: 325 },
  ]) {
    await page.setViewportSize(viewport)
    await page.evaluate(() => scrollTo(0, 0))
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width)
    const bar = await page.locator('.verdict-bar', { hasText: 'Applies' }).boundingBox()
    assert.ok(bar.y + bar.height <= viewport.height)
    await page.locator('.verdict-bar').click()
    await assertAccessible(page)
  }
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor)
  const dark = await background()
  await button(page, 'Switch to the light theme').click()
  await eventually(async () => assert.notEqual(await background(), dark))
})

test('Tab passes through the editors to the answer', async (t) => {
  const page = await openScenario(t, usual, 'applies')
  await editor(page, 'Policy').focus()
  const passed = []
  while (!passed.includes('Every check') && passed.length < 60) {
    await page.keyboard.press('Tab')
    passed.push(await page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent))
  }
  assert.ok(passed.includes('Request'))
  await page.keyboard.press('Enter')
  await page.locator('.checks').waitFor()
})
