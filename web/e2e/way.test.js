// A request's way, its decision and the statuses, in the page and in an embed.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import { addsTier, deniedByLabel, joined, wantsProbes, withProbe, workload } from './support/admissions.js'
import { assertAccessible, editor, eventually, open, setText } from './support/index.js'
import { button, openScenario } from './support/playground.js'
import { documents, linkTo } from './support/scenarios.js'

const wayOf = (page) => page.getByRole('list', { name: 'The request’s way' })
const changesOf = (page) => page.getByRole('list', { name: 'Changes to the object' })
const decided = (page, decision) => page.locator(`[data-decision="${decision}"]`)

async function assertCursorIsOn(page, text) {
  await eventually(async () => {
    const line = await editor(page, 'Policy').evaluate(
      (box) =>
        box === document.activeElement && getSelection().anchorNode.parentElement.closest('.cm-line')?.textContent,
    )
    assert.match(line, text)
  })
}

test('the way leads from the defaults past a mutation to the denial, and each part opens', async (t) => {
  const page = await openScenario(t, deniedByLabel, 'applies')
  assert.match(
    await wayOf(page).textContent(),
    /^API server +\+\d+ defaults.*tag\/add-tier +\+1 label.*guard\/probes blocks it.*Denied/,
  )
  const failed = page.locator('[data-rule="probes"][data-outcome="applies"][data-status="fail"]')
  assert.match(await failed.textContent(), /Applies Fail.*pattern: the object fails it.*readinessProbe/)

  await button(wayOf(page), 'guard/probes').click()
  await button(failed.locator('.note', { hasText: 'was added by tag/add-tier' }), 'policy:13').click()
  await assertCursorIsOn(page, /tier: web/)

  await button(page, 'Diff and details').press('Enter')
  await page.locator('pre', { hasText: /denied the request.*A web tier needs a probe/s }).waitFor()
  assert.doesNotMatch(await changesOf(page).textContent(), /replicas: 1/)
  await button(changesOf(page), 'API server').first().click()
  await changesOf(page).getByText('replicas: 1').waitFor()
  await button(changesOf(page), /added: +tier: web/).click()
  await assertCursorIsOn(page, /tier: web/)
  await assertAccessible(page)

  await t.test('an audit allows it, with a warning', async () => {
    await setText(page, 'Policy', joined(addsTier(), wantsProbes('Audit', '\n  emitWarning: true')))
    await decided(page, 'allowed').getByText('1 warning').click()
    await page.locator('pre', { hasText: /^Warning: .*A web tier needs a probe/ }).waitFor()
  })

  await t.test('two policies that set one label are said to have no order', async () => {
    await setText(page, 'Policy', joined(addsTier(), addsTier('retag/set-tier', 'db')))
    await page.locator('.way', { hasText: 'arbitrary order' }).waitFor()
  })

  await t.test('a background scan has statuses and no decision', async () => {
    await setText(page, 'Request', `background: true\nobject:\n${workload().replace(/^/gm, '  ')}`)
    await setText(page, 'Policy', wantsProbes().replace(/ +preconditions.*\n/, ''))
    await page.locator('[data-status="fail"]').waitFor()
    assert.equal(await page.locator('[data-decision]').count(), 0)
  })

  await t.test('a grid has a decision for each request, and fetches its diffs', async () => {
    await setText(page, 'Policy', deniedByLabel.policy)
    await setText(
      page,
      'Request',
      documents(10, (index) => workload({ name: `web-${index}`, container: index < 3 ? '' : withProbe })),
    )
    await decided(page, 'denied').nth(2).click()
    await button(wayOf(page), 'tag/add-tier').click()
    await changesOf(page).getByText('tier: web').waitFor()
    assert.deepEqual([await decided(page, 'denied').count(), await decided(page, 'allowed').count()], [3, 7])
    await button(page, 'Fail 3').click()
    await eventually(async () => assert.equal(await page.locator('[data-status]').count(), 3))
  })
})

test('an embed shows the same, within the width of a phone', async (t) => {
  const page = await open(t, `embed.html${linkTo(deniedByLabel)}`, { viewport: { width: 360, height: 740 } })
  await decided(page, 'denied').waitFor()
  await page.locator('[data-rule="add-tier"][data-status="pass"]').waitFor()
  for (const part of await page.locator('.way button, .strip button').all()) {
    const { x, width } = await part.boundingBox()
    assert.ok(x >= 0 && x + width <= 360, await part.textContent())
  }
})
