// What the tests of the practice view share.
import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { assertAccessible, site } from './index.js'

const courseFile = readdirSync('dist/assets').find((name) => /^course-.*\.json$/.test(name))
export const course = JSON.parse(readFileSync(`dist/assets/${courseFile}`, 'utf8'))

export const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true }

export const button = (page, name) => page.getByRole('button', { name })
export const link = (page, name) => page.getByRole('link', { name })
export const heading = (page, name) => page.getByRole('heading', { name }).waitFor()
export const see = (page, text) => page.getByText(text).first().waitFor()
export const visit = (page, path) => page.goto(`${site.url}#/practice/${path}`)
export const saved = (page) => page.locator('.practice[data-saving="false"]').waitFor()
export const asked = (page, form) => page.locator(`.exercise${form ? `[data-form="${form}"]` : ''}:focus`).waitFor()

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key)
}

export async function assertFitsWidth(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width, page.url())
}

/** The view passes axe in both colour schemes, and nothing makes the page scroll sideways. */
export async function assertPresentable(page) {
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme })
    await assertAccessible(page)
  }
  await assertFitsWidth(page)
}
