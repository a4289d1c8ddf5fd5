// The page, when the engine hangs or dies.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import { faultyEngine } from './support/faults.js'
import { editor, eventually, newPage, setText, site, waitForOutcome } from './support/index.js'
import { linkTo, policy, request } from './support/scenarios.js'
import { scenarioIn } from './support/sharing.js'

site.intercept = faultyEngine

for (const fault of ['HANG', 'OVERFLOW']) {
  test(`after ${fault} in the engine, the page says so, keeps the text and answers again`, async (t) => {
    const page = await newPage(t)
    await page.clock.install()
    await page.goto(site.url + linkTo({ policy: policy(), request: request() }))
    await waitForOutcome(page, 'applies')

    await setText(page, 'Request', request({ name: fault }))
    await eventually(async () => {
      if (fault === 'HANG') await page.clock.fastForward('01:00')
      assert.ok(await page.getByText('The engine stopped').first().isVisible())
    })
    assert.match(await editor(page, 'Request').innerText(), new RegExp(fault))
    await page.waitForURL(({ hash }) => hash === '')

    await setText(page, 'Request', request({ namespace: 'other' }))
    await waitForOutcome(page, 'not-matched')
    await eventually(() => assert.match(scenarioIn(page.url()).request, /other/))
  })
}
