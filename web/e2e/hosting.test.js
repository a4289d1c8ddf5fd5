import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { test } from 'node:test'
import { assertAccessible, newPage, open, serveSite, site, waitForOutcome } from './support/index.js'
import { celPolicy, linkTo, policy, request } from './support/scenarios.js'

const files = readdirSync('dist', { recursive: true })
const read = (file) => readFileSync(`dist/${file}`, 'utf8')

test('the site works where .wasm has the wrong type, and asks nothing of another host', async (t) => {
  const host = await serveSite({
    intercept: (path, response) => void (path.endsWith('.wasm') && response.setHeader('Content-Type', 'text/plain')),
  })
  t.after(() => host.close())
  const page = await newPage(t)
  const elsewhere = []
  page.on('request', (sent) => sent.url().startsWith(host.url) || elsewhere.push(sent.url()))
  await page.goto(host.url + linkTo({ policy: celPolicy(), request: request() }))
  await waitForOutcome(page, 'applies')
  assert.deepEqual(elsewhere, [])
})

test('engine.js runs in a page of another origin', async (t) => {
  const other = await serveSite({ intercept: (_, response) => response.end('<!doctype html><title>Other</title>') })
  t.after(() => other.close())
  const page = await newPage(t)
  await page.goto(other.url)
  const report = await page.evaluate(
    async ([url, scenario]) => (await (await import(url)).load()).evaluate(scenario),
    [`${site.url}engine.js`, { policy: policy(), request: request() }],
  )
  assert.equal(report.results[0].outcome, 'applies')
})

test('the page has an icon and a link preview', async (t) => {
  const page = await open(t)
  const property = (name) => page.locator(`meta[property="og:${name}"]`).getAttribute('content')
  assert.equal(await property('title'), await page.title())
  assert.match(await property('description'), /Kyverno/)
  assert.ok(files.includes(await page.locator('link[rel=icon]').getAttribute('href')))
  assert.ok(files.includes((await property('image')).replace(/.*(?=docs\/)/, '')))
})

test('the notices hold the licences of Go, its modules and the bundled packages', () => {
  for (const name of ['Go', 'github.com/google/cel-go', 'preact', '@codemirror/view', 'github.com/spf13/cobra']) {
    assert.match(read('notices.html'), new RegExp(`>${name}</h2>\\s*<pre[^>]*><code[^>]*>[^<]{500}`), name)
  }
})

test('every link within the manual leads to a file and a heading', () => {
  const broken = []
  for (const file of files.filter((name) => /^docs.*html$/.test(name))) {
    for (const [, link] of read(file).matchAll(/ (?:href|src)="([^":]+)"/g)) {
      const { pathname, hash } = new URL(link, `file:///${file}`)
      const target = pathname.slice(1) || 'index.html'
      const anchored = hash === '' || target === 'index.html' || read(target).includes(` id="${hash.slice(1)}"`)
      if (!files.includes(target) || !anchored) broken.push(`${file}: ${link}`)
    }
  }
  assert.deepEqual(broken, [])
})

test('the manual’s contents are a tap away on a phone, and beside the text on a laptop', async (t) => {
  const page = await open(t, 'docs/cli.html', { viewport: { width: 360, height: 740 } })
  const contents = page.getByRole('navigation', { name: 'Manual' })
  const opener = page.getByRole('button', { name: 'Contents' })
  await page.evaluate(() => scrollTo(0, 2000))
  assert.ok((await opener.boundingBox()).y >= 0)
  await opener.click()
  assert.ok((await contents.boundingBox()).y < 100)
  await contents.getByRole('link', { name: 'Hosting' }).click()
  await page.getByRole('heading', { name: 'Hosting', level: 1 }).waitFor()
  await page.setViewportSize({ width: 1280, height: 740 })
  await contents.waitFor()
  assert.equal(await opener.isVisible(), false)
})

for (const colorScheme of ['light', 'dark']) {
  test(`the manual is accessible, and fits a phone, in ${colorScheme}`, async (t) => {
    const page = await open(t, 'docs/cli.html', { colorScheme, viewport: { width: 375, height: 700 } })
    await assertAccessible(page)
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth))
  })
}
