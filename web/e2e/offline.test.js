import assert from 'node:assert/strict'
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { scratchFolder } from './support/command.js'
import { assertAccessible, editor, eventually, newPage, serveSite, setText, waitForOutcome } from './support/index.js'
import { button, showSaved } from './support/saved.js'
import { celPolicy, linkTo, policy, request } from './support/scenarios.js'

const usual = linkTo({ policy: policy(), request: request() })
const unreachable = (_, response) => response.destroy()

/** A first visit, up to the moment when the service worker has taken over. */
async function visit(t, link) {
  const host = await serveSite()
  t.after(() => host.close())
  const page = await newPage(t, { serviceWorkers: 'allow' })
  await page.clock.install()
  await page.goto(host.url + link)
  await waitForOutcome(page, 'applies')
  await page.waitForFunction(() => navigator.serviceWorker.controller)
  return { host, page }
}

const releaseOf = (page) => page.locator('meta[name=release]').getAttribute('content')
const stored = (page) =>
  page.evaluate(async () => {
    const keys = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()))
    return keys.flat().map(({ url }) => url)
  })
const fullIsStored = (page) => eventually(async () => assert.match(String(await stored(page)), /full-/))

const offer = (page) => page.getByRole('complementary', { name: 'Offline use' })
const storeButton = (scope) => scope.getByRole('button', { name: /^Store it \(\d+ MB\)$/ })

/** Lets five seconds go by untouched, from the moment when the offer's code is there. */
async function beIdle(page) {
  await page.waitForFunction(() =>
    [...document.adoptedStyleSheets].some(({ cssRules }) => cssRules[0]?.selectorText === '.larger-engine'),
  )
  await page.clock.fastForward(5000)
}

/** Saved looks for the module after the offer would have, so its sentence shows that no offer is on its way. */
async function assertNotOffered(page, sentence) {
  await beIdle(page)
  await showSaved(page)
  await page.getByRole('dialog').getByText(sentence).waitFor()
  assert.equal(await page.locator('.offline-offer').count(), 0)
}

/** Asks for an update, and gives the state in which the new worker ends its install. */
const update = (page) =>
  page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready
    await registration.update()
    const worker = registration.installing ?? registration.waiting
    while (worker?.state === 'installing')
      await new Promise((resolve) => worker.addEventListener('statechange', resolve))
    return worker?.state ?? 'redundant'
  })

/** dist/ as a later release would be: no file in assets/ keeps its name. */
function nextRelease(t, id) {
  const folder = scratchFolder(t)
  cpSync('dist', folder, { recursive: true })
  const assets = readdirSync(join(folder, 'assets'))
  const renamed = (name) => name.replace(/\.\w+$/, 'next$&')
  for (const name of assets) renameSync(join(folder, 'assets', name), join(folder, 'assets', renamed(name)))
  const mentions = new RegExp(assets.join('|'), 'g')
  for (const name of readdirSync(folder, { recursive: true }).filter((file) => /\.(js|html)$/.test(file))) {
    const text = readFileSync(join(folder, name), 'utf8')
    writeFileSync(join(folder, name), text.replace(mentions, renamed).replaceAll(id, 'the-next-release'))
  }
  return folder
}

test('after one visit the page, the examples and the manual work offline', async (t) => {
  const { host, page } = await visit(t, usual)
  assert.doesNotMatch(String(host.requests), /full-/)
  host.intercept = unreachable

  await page.reload()
  await setText(page, 'Request', request({ namespace: 'other' }))
  await waitForOutcome(page, 'not-matched')
  await page.goto(`${host.url}docs/hosting.html`)
  await page.getByRole('heading', { name: 'Offline' }).waitFor()
  await page.goto(`${host.url}?from=somewhere#example=${readdirSync('examples').find((name) => !/cel|\./.test(name))}`)
  await page.locator('[data-outcome]').first().waitFor()
})

test('the full module works offline too, though it came before the service worker', async (t) => {
  const { host, page } = await visit(t, linkTo({ policy: celPolicy(), request: request() }))
  await fullIsStored(page)
  host.intercept = unreachable
  await page.reload()
  await waitForOutcome(page, 'applies')
})

test('the larger module is offered when the page is idle, and then a CEL lesson and drill work offline', async (t) => {
  const { host, page } = await visit(t, usual)
  const layout = () => page.locator('main').boundingBox()
  const before = await layout()
  await beIdle(page)
  await storeButton(offer(page)).waitFor()
  assert.deepEqual(await layout(), before)
  assert.doesNotMatch(String(host.requests), /full-/)
  await assertAccessible(page)

  host.intercept = unreachable
  await storeButton(offer(page)).click()
  await offer(page)
    .getByText(/was not stored.*could not be reached/)
    .waitFor()
  host.intercept = undefined
  await button(page, 'Try again').click()
  await offer(page).getByText('The larger engine is stored').waitFor()

  host.intercept = unreachable
  await page.goto('about:blank')
  await page.goto(`${host.url}#/practice/lesson/cel`)
  await button(page, 'Not matched').click()
  await waitForOutcome(page, 'not-matched')
  await page.goto(`${host.url}#/practice/drill/1/cel/names`)
  await page.locator('.exercise:focus').press('1')
  await page.keyboard.press('Enter')
  await page.locator('.feedback').waitFor()
  await assertNotOffered(page, 'The larger engine is stored')
})

test('a refusal of the larger module lasts, and Saved still stores it', async (t) => {
  const { host, page } = await visit(t, usual)
  await beIdle(page)
  await button(page, 'No, thanks').click()
  await page.reload()
  await assertNotOffered(page, 'need the larger engine')
  assert.doesNotMatch(String(host.requests), /full-/)
  await storeButton(page.getByRole('dialog')).click()
  await page.getByText('The larger engine is stored').waitFor()
  await fullIsStored(page)
})

test('an update mixes no releases and loses no text', async (t) => {
  const { host, page } = await visit(t, usual)
  const first = await releaseOf(page)
  await setText(page, 'Policy', `# typed before the update\n${celPolicy('false')}`)
  await waitForOutcome(page, 'skipped')
  await fullIsStored(page)
  host.folder = nextRelease(t, first)

  // A host that is half updated: the new worker must not store the old page.
  host.intercept = (path, response) => path === 'index.html' && response.end(readFileSync('dist/index.html'))
  assert.equal(await update(page), 'redundant')
  host.intercept = undefined
  assert.equal(await update(page), 'installed')

  // The open tab still gets its own files, which the host no longer has.
  await page.getByRole('button', { name: 'Share' }).click()
  await page.getByRole('dialog').waitFor()
  assert.equal(await releaseOf(page), first)

  await page.reload()
  await waitForOutcome(page, 'skipped')
  assert.equal(await releaseOf(page), 'the-next-release')
  assert.match(await editor(page, 'Policy').innerText(), /typed before the update/)
  const loaded = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name))
  const ofFirstRelease = (url) => url.includes('/assets/') && !/next\.\w+$/.test(url)
  assert.deepEqual(loaded.filter(ofFirstRelease), [])

  // With the last tab gone, the new release takes over, offline too.
  const link = page.url()
  host.intercept = unreachable
  await eventually(async () => {
    await page.goto('about:blank')
    await page.waitForTimeout(200)
    await page.goto(link)
    assert.equal(await releaseOf(page), 'the-next-release')
  })
  await waitForOutcome(page, 'skipped')
  assert.deepEqual((await stored(page)).filter(ofFirstRelease), [])
})
