import assert from 'node:assert/strict'
import { randomBytes } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { assertAccessible, eventually, newPage, open, setText, site, waitForOutcome } from './support/index.js'
import { button, exportOf, importText, save, showSaved, told } from './support/saved.js'
import { fragmentOf, scenario, shownText } from './support/sharing.js'

const frozenExport = readFileSync('wasm/store/workspace/testdata/export-v1.json', 'utf8')
const lists = (page, names) =>
  eventually(async () => assert.deepEqual((await page.locator('.saved-open strong').allTextContents()).sort(), names))

async function edit(page, request) {
  await page.keyboard.press('Escape')
  await setText(page, 'Request', request)
  await showSaved(page)
}

const openStore = async (t, prepare) => showStore(await newPage(t), prepare)
const anotherTab = async (page, prepare) => showStore(await page.context().newPage(), prepare)

/** The workspace does not depend on the engine, and the tests are quicker without it. */
async function showStore(tab, prepare) {
  await tab.route('**/core-*.wasm', (route) => route.abort())
  await prepare?.(tab)
  await tab.goto(site.url + fragmentOf(scenario))
  await showSaved(tab)
  return tab
}

async function openSaved(page, name) {
  await page
    .locator('.saved-open')
    .filter({ has: page.getByText(name, { exact: true }) })
    .click()
  await page.getByRole('dialog').waitFor({ state: 'detached' })
}

const requestsIn = async (page) =>
  Object.fromEntries(JSON.parse(await exportOf(page)).scenarios.map(({ name, request }) => [name, request]))

/** Runs a script in the store's worker before the store starts. */
const beforeStore = (page, script) =>
  page.route('**/store-worker-*.js', async (route) => {
    const response = await route.fetch()
    await route.fulfill({ response, body: `${script};\n${await response.text()}` })
  })

test('save, open, rename, delete and undo, by keyboard and across a reload', async (t) => {
  site.requests.length = 0
  const page = await open(t, fragmentOf(scenario))
  await waitForOutcome(page, 'applies')
  assert.deepEqual(
    site.requests.filter((path) => path.includes('store')),
    [],
  )
  await showSaved(page)
  await save(page, '<b>first</b>')
  await told(page, 'Saved as “<b>first</b>”')
  await edit(page, '# second')
  await save(page, 'second')
  await lists(page, ['<b>first</b>', 'second'])

  await page.reload()
  await showSaved(page)
  await edit(page, '# second, edited')
  await button(page, 'Save').click()
  await told(page, 'Saved as “second”')

  await button(page, 'Rename second').press('Enter')
  await page.keyboard.type('<b>first</b>\n')
  await told(page, 'already named')
  await page.getByLabel('New name').fill('third')
  await page.keyboard.press('Enter')
  await lists(page, ['<b>first</b>', 'third'])
  await button(page, 'Rename third').and(page.locator(':focus')).waitFor()
  await page.keyboard.press('Tab')
  await page.keyboard.press('Enter')
  await button(page, 'Undo deleting third').and(page.locator(':focus')).waitFor()
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme })
    await page.locator(`html[data-theme=${colorScheme}]`).waitFor()
    await assertAccessible(page)
  }
  assert.deepEqual(Object.keys(await requestsIn(page)), ['<b>first</b>'])
  await button(page, 'Undo deleting third').click()
  await told(page, 'is back')
  assert.deepEqual(await requestsIn(page), { '<b>first</b>': scenario.request, third: '# second, edited' })

  await openSaved(page, '<b>first</b>')
  assert.equal(await shownText(page, 'Request'), scenario.request)
})

test('a double click deletes once, and Undo makes the scenario the open one again', async (t) => {
  const page = await openStore(t)
  const caption = (words) => page.locator('.saved-open').getByText(words).waitFor()
  await save(page, 'mine')
  await caption(/· open$/)

  // Without a pause the second click comes before the store's answer, and with one it lands on Undo.
  for (const delay of [0, 200]) {
    await button(page, 'Delete mine').dblclick({ delay })
    assert.deepEqual(await requestsIn(page), {})
    await button(page, 'Undo deleting mine').click()
    await caption(/· open$/)
  }

  await edit(page, '# unsaved')
  await button(page, 'Delete mine').evaluate((pressed) => [pressed.click(), pressed.click()])
  await button(page, 'Undo deleting mine').waitFor()
  await page.evaluate(() => navigator.locks.request('whymatch-workspace', () => {})) // waits for the store
  await told(page, 'Deleted “mine”.')
  await button(page, 'Undo deleting mine').click()
  await caption('open, with unsaved changes')
  await button(page, 'Save').click()
  await told(page, 'Saved as “mine”')
  assert.deepEqual(await requestsIn(page), { mine: '# unsaved' })
})

test('a name being typed outlasts a save of that scenario', async (t) => {
  const first = await openStore(t)
  await save(first, 'shared')
  await told(first, 'Saved as')
  const second = await anotherTab(first)
  await button(second, 'Rename shared').click()
  await second.keyboard.type('half')
  await edit(first, '# newer')
  await button(first, 'Save').click()
  await told(first, 'Saved as')
  await save(first, 'tail')
  await lists(second, ['tail'])
  assert.equal(await second.getByLabel('New name').inputValue(), 'half')
})

test('two tabs that save at once lose nothing, and see each other’s work', async (t) => {
  const first = await openStore(t)
  const second = await anotherTab(first)
  await save(first, 'shared')
  await openSaved(second, 'shared')
  await edit(first, '# from the first')
  await edit(second, '# from the second')
  await Promise.all([first, second].map((tab) => button(tab, 'Save').click()))
  for (const tab of [first, second]) await lists(tab, ['shared', 'shared (2)'])
  assert.deepEqual(Object.values(await requestsIn(first)).sort(), ['# from the first', '# from the second'])
})

test('a tab that closes in the middle of a save leaves the old text whole', async (t) => {
  const survivor = await openStore(t)
  await save(survivor, 'work')
  await told(survivor, 'Saved as')
  for (const file of ['pending', 'scenarios/work.json']) {
    // The worker stands still just after it writes the file's contents, with the transaction open.
    const stall = `const put = IDBObjectStore.prototype.put
      IDBObjectStore.prototype.put = function (value, key) {
        const request = put.call(this, value, key)
        if (key !== '${file}' || !value.length) return request
        new BroadcastChannel('test').postMessage('stalled')
        for (;;);
      }`
    const tab = await anotherTab(survivor, (page) => beforeStore(page, stall))
    await tab.evaluate(() => {
      globalThis.stalled = new Promise((resolve) => {
        new BroadcastChannel('test').onmessage = () => resolve()
      })
    })
    await openSaved(tab, 'work')
    await edit(tab, '# new')
    await button(tab, 'Save').click()
    await tab.evaluate(() => globalThis.stalled)
    await tab.close()
    assert.deepEqual(await requestsIn(survivor), { work: scenario.request })
  }
  await save(survivor, 'later')
  await lists(survivor, ['later', 'work'])
})

test('an export moves everything to another browser, and a bad one changes nothing', async (t) => {
  const page = await openStore(t)
  await save(page, 'mine')
  await told(page, 'Saved as')
  const before = await exportOf(page)
  const secondIsBad = JSON.parse(frozenExport)
  secondIsBad.scenarios.push({ name: '' })
  const causes = {
    'its end is missing': frozenExport.slice(0, 300),
    'newer version': frozenExport.replace('"version": 1', '"version": 2'),
    'damaged at scenario 2': JSON.stringify(secondIsBad),
    'progress is damaged': frozenExport.replace('"right": 14', '"right": "all"'),
    'not an export': scenario.policy,
  }
  for (const [cause, text] of Object.entries(causes)) {
    await importText(page, text)
    await told(page, cause)
  }
  assert.equal(await exportOf(page), before)

  await importText(page, Buffer.from(`\ufeff${frozenExport}`, 'utf16le'))
  await told(page, 'Imported 1 scenario and practice progress')
  const everything = await exportOf(page)
  assert.deepEqual(JSON.parse(everything).progress, JSON.parse(frozenExport).progress)
  const elsewhere = await openStore(t)
  await importText(elsewhere, everything)
  await lists(elsewhere, ['Owner label / café', 'mine'])
  assert.equal(await exportOf(elsewhere), everything)
})

test('full storage is reported, and what was saved is unharmed', async (t) => {
  const page = await openStore(t, async (tab) => {
    const devtools = await tab.context().newCDPSession(tab)
    await devtools.send('Storage.overrideQuotaForOrigin', { origin: new URL(site.url).origin, quotaSize: 100_000 })
  })
  await save(page, 'work')
  await told(page, 'Saved as')
  await edit(page, `${scenario.request}# ${randomBytes(150_000).toString('base64')}`)
  await button(page, 'Save').click()
  await told(page, 'storage is full')
  assert.deepEqual(await requestsIn(page), { work: scenario.request })
  await edit(page, '# small')
  await button(page, 'Save').click()
  await told(page, 'Saved as “work”')
})

test('without storage the page says so, and the playground works', async (t) => {
  const page = await newPage(t)
  await beforeStore(page, `IDBFactory.prototype.open = () => { throw new DOMException('denied', 'SecurityError') }`)
  await page.goto(site.url + fragmentOf(scenario))
  await button(page, 'Saved').click()
  await told(page, 'storage is unavailable')
  await page.keyboard.press('Escape')
  await setText(page, 'Request', scenario.request.replace('shop', 'lab'))
  await waitForOutcome(page, 'not-matched')
})

test('what was typed in one tab outlives what another tab does afterwards', async (t) => {
  const first = await openStore(t)
  await edit(first, '# first version')
  await first.reload()
  const second = await first.context().newPage()
  await second.goto(site.url)
  assert.equal(await shownText(second, 'Request'), '# first version')
  await edit(first, '# second version')
  await first.goto('about:blank')
  await button(second, 'New').click()
  await second.goto('about:blank')

  const next = await first.context().newPage()
  await next.goto(site.url)
  await button(next, 'Back to your text').click()
  assert.equal(await shownText(next, 'Request'), '# second version')
})

test('a scenario that was saved on one visit is replaced by a save on the next', async (t) => {
  const page = await openStore(t)
  await save(page, 'mine')
  await told(page, 'Saved as “mine”')
  await edit(page, '# edited')
  await eventually(async () => assert.match(await page.evaluate(() => JSON.stringify(localStorage)), /# edited/))
  await button(page, 'Save').click()
  await told(page, 'Saved as “mine”')
  await page.goto('about:blank')

  const next = await page.context().newPage()
  await next.goto(site.url)
  await edit(next, '# edited again')
  await button(next, 'Save').click()
  await told(next, 'Saved as “mine”')
})
