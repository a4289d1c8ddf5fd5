// What a browser test imports. Each test file gets one browser and one server of dist/.

import assert from 'node:assert/strict'
import { after } from 'node:test'
import axe from 'axe-core'
import { launchChromium } from './browser.js'
import { serveSite } from './server.js'

export { findProgram } from './browser.js'
export { serve, serveSite } from './server.js'

/** Generous, because it only matters when a test fails or the machine is busy. */
const patience = 60_000

export const site = await serveSite()
// No tab lives long enough to gain from optimized WebAssembly. The tests in Node and in Firefox run that.
const browser = await launchChromium('--js-flags=--liftoff-only')

after(async () => {
  await browser.close()
  site.close()
})

/**
 * A blank tab in a profile of its own, closed when test `t` ends. An uncaught exception in it fails the test.
 * The options are those of Playwright's newContext. Service workers are off, so that page.route sees every request.
 */
export async function newPage(t, options) {
  const context = await browser.newContext({
    viewport: { width: 1366, height: 768 },
    serviceWorkers: 'block',
    ...options,
  })
  context.setDefaultTimeout(patience)
  const uncaught = []
  context.on('weberror', (event) => uncaught.push(event.error().stack))
  t.after(async () => {
    await context.close()
    assert.deepEqual(uncaught, [], 'uncaught exceptions')
  })
  return context.newPage()
}

/** Opens a path or fragment of the site, such as '#example=NAME' or 'embed.html'. */
export async function open(t, path = '', options = undefined) {
  const page = await newPage(t, options)
  await page.goto(site.url + path)
  return page
}

/** `name` is Policy, Request or Cluster; `scope` is a page, a frame or a locator. */
export function editor(scope, name) {
  return scope.getByRole('textbox', { name, exact: true })
}

/** Replaces an editor's text, as a paste would. */
export async function setText(scope, name, text) {
  const box = editor(scope, name)
  await box.press('ControlOrMeta+a')
  await (text ? box.page().keyboard.insertText(text) : box.press('Delete'))
}

/** Waits until a result with this outcome is shown, for any rule or for the one named. */
export function waitForOutcome(scope, outcome, rule) {
  const ofRule = rule === undefined ? '' : `[data-rule="${rule}"]`
  return scope.locator(`[data-outcome="${outcome}"]${ofRule}`).first().waitFor()
}

/** Repeats `check` until it stops throwing. */
export async function eventually(check) {
  for (const deadline = Date.now() + patience; ; ) {
    try {
      return await check()
    } catch (error) {
      if (Date.now() > deadline) throw error
      await new Promise((resolve) => setTimeout(resolve, 50))
    }
  }
}

export async function assertAccessible(page) {
  if (!(await page.evaluate(() => 'axe' in globalThis))) await page.evaluate(axe.source)
  // Describing and handing over all that passes would take as long as the checks.
  const violations = await page.evaluate(
    async () => (await globalThis.axe.run({ resultTypes: ['violations'] })).violations,
  )
  const found = violations.flatMap(({ id, nodes }) => nodes.map((n) => `${id}: ${n.target} ${n.failureSummary}`))
  assert.deepEqual(found, [])
}
