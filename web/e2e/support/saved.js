// The Saved dialog, as a user works it.

import { readFileSync } from 'node:fs'

export const button = (page, name) => page.getByRole('button', { name, exact: true })
export const told = (page, words) => page.getByRole('dialog').locator('.notice').getByText(words).waitFor()

export async function showSaved(page) {
  await button(page, 'Saved').click()
  await page.locator('.saved-list, .saved-empty:not([aria-busy])').waitFor()
}

export async function save(page, name) {
  await page.getByLabel('Save the editors as').fill(name)
  await page.keyboard.press('Enter')
}

/** Presses a button, and resolves to the text of the file that it downloads. */
export async function downloadOf(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()])
  return readFileSync(await download.path(), 'utf8')
}

export const exportOf = (page) => downloadOf(page, 'Export')

/** Presses a button, and gives its file chooser one file. */
export async function chooseFile(page, buttonName, name, text) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, buttonName).click()])
  await chooser.setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) })
}

export const importText = (page, text) => chooseFile(page, 'Import', 'export.json', text)
