import { launchChromium } from '../e2e/support/browser.js'
import { serveSite } from '../e2e/support/server.js'
import { median, printRow, repeat } from './measure.js'

// Runs in the page. nextAnswer() resolves when the results have changed and that frame is drawn.
function instrument() {
  let pressed = 0
  addEventListener('keydown', (event) => (pressed = event.timeStamp), true)
  const shown = () => Array.from(document.querySelectorAll('[data-outcome], .way'), (part) => part.textContent).join()
  const nextAnswer = () =>
    new Promise((resolve) => {
      const before = shown()
      const observer = new MutationObserver(() => {
        if (shown() === before) return
        observer.disconnect()
        const inDocument = performance.now() - pressed
        // A task that is queued during a frame runs once that frame is painted.
        requestAnimationFrame(() => setTimeout(() => resolve({ inDocument, painted: performance.now() - pressed })))
      })
      observer.observe(document, { subtree: true, childList: true, characterData: true })
    })
  globalThis.awaitAnswer = () => {
    globalThis.answer = nextAnswer()
  }
  globalThis.awaitAnswer()
}

async function openAnswered(context, url) {
  const page = await context.newPage()
  await page.goto(url)
  return { page, ...(await page.evaluate(() => globalThis.answer)) }
}

/** Types and deletes a letter at the end of a line, at a typist's pace. */
async function keystrokes(page, editor, line) {
  const box = page.getByRole('textbox', { name: editor, exact: true })
  await box.locator('.cm-line', { hasText: line }).first().click()
  await page.keyboard.press('End')
  const times = await repeat(60, async (run) => {
    await page.evaluate(() => globalThis.awaitAnswer())
    await page.waitForTimeout(100 + run) // at every phase of a frame
    await page.keyboard.press(run % 2 ? 'Backspace' : 'x')
    return page.evaluate(() => globalThis.answer)
  })
  const [painted, inDocument] = ['painted', 'inDocument'].map((key) => median(times.map((time) => time[key])))
  const beside = `in the document after ${inDocument.toFixed(1)} ms`
  printRow(`keystroke to painted answer, in the ${editor.toLowerCase()}`, painted, 'ms', 16, beside)
}

export async function measurePage() {
  const site = await serveSite({ headers: { 'Cache-Control': 'max-age=3600' } })
  const browser = await launchChromium()
  try {
    const context = await browser.newContext({ viewport: { width: 1366, height: 768 }, serviceWorkers: 'block' })
    await context.addInitScript(instrument)
    const [, ...loads] = await repeat(10, async () => {
      const { page, painted } = await openAnswered(context, site.url)
      await page.close()
      return painted
    })
    printRow('first answer, from files already downloaded', median(loads), 'ms', 500)
    const { page } = await openAnswered(context, site.url)
    await keystrokes(page, 'Request', /^\s+namespace: /)
    await keystrokes(page, 'Policy', /^ {2}name: /)
  } finally {
    await browser.close()
    site.close()
  }
}
