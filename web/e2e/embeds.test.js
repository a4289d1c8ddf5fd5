// Embeds on a site that Hugo builds, served from an origin other than whymatch's.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { after, test } from 'node:test'
import {
  assertAccessible,
  editor,
  eventually,
  findProgram,
  newPage,
  open,
  serve,
  serveSite,
  setText,
  site,
  waitForOutcome,
} from './support/index.js'
import { fragmentOf, scenario, scenarioIn, shownText } from './support/sharing.js'

const read = (file) => readFileSync(file, 'utf8')
const folder = mkdtempSync(join(tmpdir(), 'whymatch-hugo-'))
cpSync('web/e2e/hugo', folder, { recursive: true })
const hugo = () =>
  execFileSync('hugo', ['--quiet', '--minify', '--source', folder], {
    env: { ...process.env, HUGO_PARAMS_WHYMATCH: site.url },
  })
const needsHugo = { skip: !findProgram('hugo') && !process.env.CI && 'Hugo is not installed' }
if (!needsHugo.skip) hugo()

// The host allows exactly what the manual says that it must.
const manual = read('docs/embeds.md')
const policy = /^Content-Security-Policy: (.*?)\n```/ms
  .exec(manual)[1]
  .replace(/\s+/g, ' ')
  .replaceAll('https://example.org', new URL(site.url).origin)
const host = await serve(join(folder, 'public'), { headers: { 'Content-Security-Policy': policy } })
const laxHost = await serve(join(folder, 'public'))

after(() => {
  host.close()
  laxHost.close()
  rmSync(folder, { recursive: true })
})

const [, policyText, requestText] = /table}\n(.*?\n)```.*?inline}\n(.*?\n)```/s.exec(
  read('web/e2e/hugo/content/guide.md'),
)
const style = (locator, name) => locator.evaluate((element, property) => getComputedStyle(element)[property], name)
const hasScheme = (scope, scheme) =>
  eventually(async () => {
    const red = Number(/\d+/.exec(await style(scope.locator('.live-scenario'), 'backgroundColor')))
    assert.equal(red > 128 ? 'light' : 'dark', scheme)
  })

async function visit(t, options, prepare) {
  const page = await newPage(t, options)
  await prepare?.(page)
  await page.goto(`${host.url}guide/`)
  return page
}

async function scrollTo(page, id) {
  const embed = page.locator(`#${id}`)
  await embed.evaluate((element) => element.scrollIntoView())
  return embed
}

test('the manual gives the shortcode that is tested here', () => {
  assert.ok(manual.includes(read('web/e2e/hugo/layouts/shortcodes/why-match.html')))
})

test('embeds come to life when they are scrolled to, and share one engine', needsHugo, async (t) => {
  site.requests.length = 0
  const complaints = []
  const page = await visit(t)
  page.on('console', (message) => /Content.Security.Policy/.test(message.text()) && complaints.push(message.text()))
  await page.waitForFunction(() => customElements.get('why-match'))
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))))
  const bytes = site.requests.reduce((total, path) => total + readFileSync(join('dist', path)).length, 0)
  assert.ok(bytes < 5000, `${site.requests} are ${bytes} bytes`)

  const embed = await scrollTo(page, 'blocks')
  await waitForOutcome(embed, 'excluded', 'owner-label')
  assert.equal((await shownText(embed, 'Policy')).trim(), policyText.trim())
  assert.equal((await shownText(embed, 'Request')).trim(), requestText.trim())
  assert.equal(await embed.locator('pre').last().isVisible(), false)
  await (await scrollTo(page, 'alone')).getByText('Which request').waitFor()
  await (await scrollTo(page, 'example')).locator('[data-outcome]').first().waitFor()
  await (await scrollTo(page, 'mistake')).getByText('no example named “no-such-example”').waitFor()
  assert.ok(await page.getByText('Fallback').isVisible())
  assert.equal(site.requests.filter((path) => path.endsWith('.wasm')).length, 1)
  assert.equal(page.workers().length, 1)
  assert.deepEqual(complaints, [])
  await assertAccessible(page)
})

test('an embed', needsHugo, async (t) => {
  const page = await visit(t, { colorScheme: 'dark' })
  const embed = await scrollTo(page, 'blocks')

  await t.test('it can be edited, reset and opened in the playground', async () => {
    await page.evaluate(() =>
      addEventListener('keydown', ({ key }) => key === '/' && document.body.append('Searching')),
    )
    await setText(embed, 'Request', scenario.request)
    await page.keyboard.type('# a/b')
    await waitForOutcome(embed, 'applies')
    assert.equal(await page.getByText('Searching').count(), 0)

    const link = embed.getByRole('link', { name: 'Open in the playground' })
    await eventually(async () => assert.match(scenarioIn(await link.getAttribute('href')).request, /shop.*a\/b/s))
    const [playground] = await Promise.all([page.context().waitForEvent('page'), link.click()])
    await waitForOutcome(playground, 'applies', 'owner-label')
    await playground.close()

    await embed.getByRole('button', { name: 'Reset' }).click()
    await waitForOutcome(embed, 'excluded')
  })

  await t.test('it keeps its own styles, and takes the site’s scheme and theme switch', async () => {
    await waitForOutcome(embed, 'excluded')
    const reset = embed.getByRole('button', { name: 'Reset' })
    assert.deepEqual(
      await Promise.all(['letterSpacing', 'fontSize', 'backgroundColor'].map((name) => style(reset, name))),
      ['normal', '13px', 'rgba(0, 0, 0, 0)'],
    )
    assert.equal(await style(page.locator('h1'), 'boxSizing'), 'content-box')
    await hasScheme(embed, 'light')
    await page.evaluate(() => document.documentElement.classList.add('dark'))
    await hasScheme(embed, 'dark')
    await assertAccessible(page)
    await page.evaluate(() => document.documentElement.classList.remove('dark'))
    await hasScheme(embed, 'light')
  })

  await t.test('it survives a router that moves, replaces and reuses elements', async () => {
    await setText(embed, 'Request', scenario.request)
    await embed.evaluate((element) => {
      element.parentNode.prepend(element)
      element.querySelector('code').append(document.createElement('span'))
    })
    await waitForOutcome(embed, 'applies')

    await page.evaluate(async () => {
      const next = new DOMParser().parseFromString(await (await fetch(location.href)).text(), 'text/html')
      document.querySelector('main').replaceWith(next.querySelector('main'))
    })
    await waitForOutcome(await scrollTo(page, 'blocks'), 'excluded')

    await embed.evaluate((element, link) => element.setAttribute('link', link), site.url + fragmentOf(scenario))
    await waitForOutcome(embed, 'applies')
    assert.equal(page.workers().length, 1)
  })
})

test('the code blocks stay readable without JavaScript, and when loading fails', needsHugo, async (t) => {
  const readable = async (page) => assert.ok(await page.locator('#blocks').getByText('require-owner').isVisible())
  await readable(await visit(t, { javaScriptEnabled: false }))

  const withoutScript = await visit(t, {}, (tab) => tab.route('**/mount-*.js', (route) => route.abort()))
  await Promise.all([withoutScript.waitForEvent('requestfailed'), scrollTo(withoutScript, 'blocks')])
  await readable(withoutScript)

  const page = await visit(t, {}, (tab) => tab.route('**/*.wasm', (route) => route.abort()))
  const embed = await scrollTo(page, 'blocks')
  await embed.getByText('The engine could not be loaded').waitFor()
  await readable(page)
  await page.unroute('**/*.wasm')
  await embed.getByRole('button', { name: 'Retry' }).click()
  await waitForOutcome(embed, 'excluded')
})

test('the Share dialog’s snippets work as they are pasted, and the iframe needs no CORS', needsHugo, async (t) => {
  const closedSite = await serveSite({ headers: {} })
  t.after(() => closedSite.close())
  // Without an emulated scheme, a frame takes that of its element.
  const page = await open(t, fragmentOf(scenario), { colorScheme: null })
  await page.getByRole('button', { name: 'Share' }).click()
  const copy = async (name, finished) => {
    await page.getByRole('tab', { name, exact: true }).click()
    const box = page.getByRole('dialog').getByRole('textbox', { name })
    return eventually(async () => finished.exec(await box.inputValue()).input)
  }
  const snippets = [await copy('Embed', /expect=/), (await copy('Iframe', /<iframe/)).replace(site.url, closedSite.url)]
  writeFileSync(join(folder, 'content/pasted.md'), `---\ntitle: Pasted\n---\n\n${snippets.join('\n\n')}\n`)
  hugo()

  await page.goto(`${laxHost.url}pasted/`)
  const frame = page.frameLocator('iframe')
  for (const embed of [page.locator('why-match'), frame]) {
    await waitForOutcome(embed, 'applies', 'owner-label')
    assert.equal(await shownText(embed, 'Policy'), scenario.policy)
  }
  await hasScheme(frame, 'light')
  await page.evaluate(() => document.documentElement.style.setProperty('color-scheme', 'dark'))
  await hasScheme(frame, 'dark')
})

test('embed.html is editable, follows its address and names a bad one', async (t) => {
  const page = await open(t, `embed.html#${new URLSearchParams(scenario)}`, { colorScheme: 'dark' })
  await setText(page, 'Request', scenario.request.replace('shop', 'lab'))
  await waitForOutcome(page, 'not-matched')
  await assertAccessible(page)
  await page.getByRole('button', { name: 'Reset' }).click()
  await waitForOutcome(page, 'applies')
  await page.goto(`${site.url}embed.html#example=availability-guardrail`)
  await editor(page, 'Request').getByText('Deployment').first().waitFor()
  await page.goto(`${site.url}embed.html${fragmentOf(scenario).slice(0, 50)}`)
  await page.getByRole('alert').getByText('cut off').waitFor()
})
