import { join } from 'node:path'
import { scratchFolder } from './command.js'

/** A drag from outside the browser, as the system would deliver it. */
export async function drop(t, page, source, contents) {
  const folder = scratchFolder(t, contents)
  const files = [...new Set(Object.keys(contents).map((name) => join(folder, name.split('/')[0])))]
  const { x, y, width, height } = await page.locator(`[data-source=${source}]`).boundingBox()
  const devtools = await page.context().newCDPSession(page)
  const drag = { x: x + width / 2, y: y + height / 2, data: { items: [], files, dragOperationsMask: 1 } }
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await devtools.send('Input.dispatchDragEvent', { type, ...drag })
}
