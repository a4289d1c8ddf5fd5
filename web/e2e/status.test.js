// Why an object passes or fails, and what is written afterwards, in the page.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import { cloneOfSecret } from './support/afterwards.js'
import { assertAccessible, editor, eventually, open } from './support/index.js'
import { button } from './support/playground.js'
import { linkTo } from './support/scenarios.js'
import { assertNoSecret } from './support/secrets.js'
import { follow, openShare, scenarioIn } from './support/sharing.js'

const hasStatus = (page, status) => page.locator(`[data-status="${status}"]`).waitFor()

function marks(page, name, texts) {
  const marked = editor(page, name).locator('.cm-deciding')
  return eventually(async () => assert.deepEqual(await marked.allTextContents(), texts))
}

test('the second question', async (t) => {
  const page = await open(t, '#example=latest-tag')

  await t.test('every failing place is listed and marked, and leads to its line', async () => {
    const rows = page.getByRole('table', { name: 'Deciding places' }).locator('tbody tr')
    await marks(page, 'Request', ['nginx:latest', 'fluent-bit'])
    assert.deepEqual(await rows.last().locator('th, td').allTextContents(), [
      'spec.containers[logs].image',
      '*:* & !*:latest',
      'fluent-bit',
    ])
    await rows.last().hover()
    for (const name of ['Policy', 'Request']) await editor(page, name).locator('.cm-pointed').first().waitFor()
    await button(rows, 'fluent-bit').click()
    await editor(page, 'Request').and(page.locator(':focus')).waitFor()
  })

  await t.test('what kubectl prints is one click away', async () => {
    await button(page, 'What kubectl prints').click()
    await page.locator('pre', { hasText: /^Error from server.*Pin each image/s }).waitFor()
  })

  await t.test('a flip makes it pass, and can be undone', async () => {
    await button(page, /^It would pass if/).waitFor()
    await assertAccessible(page)
    await button(page, /^It would pass if/).click()
    await hasStatus(page, 'pass')
    await page.locator('[data-decision="allowed"]').waitFor()
    await button(page, 'Undo').click()
    await hasStatus(page, 'fail')
  })

  await t.test('an anchor that lets it pass unchecked is marked on both sides', async () => {
    await follow(page, '#example=equality-anchor')
    await hasStatus(page, 'pass')
    await marks(page, 'Policy', ['=(securityContext)'])
    await marks(page, 'Request', ['name: app'])
  })

  await t.test('a click adds the missing role, and the way goes on to the clone', async () => {
    await follow(page, linkTo(cloneOfSecret))
    await button(page, /^Add the missing ClusterRole/).click()
    const written = page.getByRole('list', { name: 'Written afterwards' })
    await written.getByText('namespace: team-a').waitFor()
    await button(written, 'show all').click()
    await written.getByText('generate.kyverno.io/rule-name: clone').waitFor()
    const way = page.getByRole('list', { name: 'The request’s way' })
    assert.match(await way.textContent(), /Allowed.*Secret team-a\/registry created$/)
    await assertAccessible(page)
  })

  await t.test('the cloned Secret is shared with placeholders', async () => {
    const markdown = await openShare(page, 'Markdown')
    assert.match(markdown, /Afterwards.*`Secret team-a\/registry`.*a: UkVEQUNURUQt/s)
    assertNoSecret(markdown + JSON.stringify(scenarioIn(markdown)))
  })
})
