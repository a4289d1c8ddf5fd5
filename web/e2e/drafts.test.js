// What was typed is still there on the next visit.

import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { editor, eventually, newPage, open, setText, site, waitForOutcome } from './support/index.js'
import { button, deployment, policy } from './support/playground.js'
import { chooseFile, showSaved } from './support/saved.js'
import { textsWithSecrets } from './support/secrets.js'
import { follow, fragmentOf, scenarioIn, shows } from './support/sharing.js'

const frozen = JSON.parse(readFileSync('web/src/app/testdata/draft-v1.json', 'utf8'))

const isStored = (page, text) =>
  eventually(async () => assert.ok((await page.evaluate(() => JSON.stringify(localStorage))).includes(text)))

async function anotherTab(page) {
  const tab = await page.context().newPage()
  await tab.goto(site.url)
  return tab
}

async function typeInTwoTabs(t) {
  const first = await open(t)
  await setText(first, 'Request', '# first')
  await isStored(first, '# first')
  const second = await anotherTab(first)
  await shows(second, 'Request', '# first')
  return { first, second }
}

async function assertNextVisit(page, newest, earlier) {
  const next = await anotherTab(page)
  await shows(next, 'Request', newest)
  await button(next, 'Back to your text').click()
  await shows(next, 'Request', earlier)
}

test('type in one tab, paste over it in a second, close both: both texts are there', async (t) => {
  const { first, second } = await typeInTwoTabs(t)
  await first.goto('about:blank')
  await setText(second, 'Request', '# second')
  await second.goto('about:blank')
  await assertNextVisit(first, '# second', '# first')
})

const replacements = {
  async 'a file'(page, text) {
    await showSaved(page)
    await chooseFile(page, 'Open files', 'web.yaml', text)
  },
  async 'a paste from line 2 to the end'(page, text) {
    for (const key of ['ControlOrMeta+Home', 'ArrowDown', 'ControlOrMeta+Shift+End']) {
      await editor(page, 'Request').press(key)
    }
    await page.keyboard.insertText(text.slice(text.indexOf('\n') + 1))
  },
}

for (const [name, replace] of Object.entries(replacements)) {
  test(`the text of a closed tab outlives ${name} in the next`, async (t) => {
    const typed = `${deployment()}# FIRSTTEXT`
    const first = await open(t)
    await setText(first, 'Request', typed)
    await first.goto('about:blank')
    const second = await anotherTab(first)
    await shows(second, 'Request', typed)
    await replace(second, deployment())
    await shows(second, 'Request', deployment())
    await second.goto('about:blank')
    await assertNextVisit(first, deployment(), typed)
  })
}

test('kept texts of one policy are told apart by their request, their time and a line of their own', async (t) => {
  const page = await open(t)
  for (const [namespace, comment] of [
    ['one', '# a'],
    ['two', '# b'],
    ['two', '# c'],
  ]) {
    await follow(page, fragmentOf({ policy: policy(), request: deployment(namespace) }))
    await shows(page, 'Request', deployment(namespace))
    await setText(page, 'Request', deployment(namespace) + comment)
    await waitForOutcome(page, 'applies')
  }
  await button(page, 'New').click()
  await button(page, '3 kept').click()
  await button(page, /^guard · CREATE Deployment one\/web From a link, edited · .*\d:\d\d/).waitFor()
  await button(page, /two\/web.*# c/).waitFor()
  await button(page, /two\/web.*# b/).click()
  await shows(page, 'Request', `${deployment('two')}# b`)
})

test('the sender’s own address has placeholders in a new tab, and the real text is one click away', async (t) => {
  const [secret] = textsWithSecrets
  const page = await open(t)
  await setText(page, 'Request', secret)
  await eventually(() => assert.match(scenarioIn(page.url()).request, /REDACTED/))
  await isStored(page, 'stringData')
  const tab = await page.context().newPage()
  await tab.goto(page.url())
  await shows(tab, 'Request', scenarioIn(page.url()).request)
  await button(tab, 'Back to your text').click()
  await shows(tab, 'Request', secret)
})

test('a text that is still open in one tab outlives its editing in another', async (t) => {
  const { first, second } = await typeInTwoTabs(t)
  await editor(second, 'Request').press('End')
  await second.keyboard.type(', changed')
  await second.goto('about:blank')
  await first.goto('about:blank')
  await assertNextVisit(first, '# first, changed', '# first')
})

test('kept texts leave the browser’s storage when they are forgotten', async (t) => {
  const page = await open(t)
  await setText(page, 'Request', '# mine')
  await button(page, 'New').click()
  await isStored(page, '# mine')
  await button(page, '1 kept').click()
  await button(page, 'Forget it').click()
  await eventually(async () =>
    assert.doesNotMatch(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage])), /# mine/),
  )
})

test('when the storage is full the page says so, and keeps the text once there is room', async (t) => {
  const page = await open(t)
  await page.evaluate(() => {
    for (let size = 1 << 22; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, 'x'.repeat(size))
      } catch {}
    }
  })
  await setText(page, 'Request', '# mine')
  await page.getByText('storage is full').waitFor()
  await page.evaluate(() => localStorage.clear())
  await page.goto('about:blank')
  await shows(await anotherTab(page), 'Request', '# mine')
})

async function withStored(t, store) {
  const page = await newPage(t)
  await page.goto(`${site.url}notices.html`)
  await page.evaluate(
    ([name, text]) => window[name].setItem('whymatch.draft.v1', text),
    [store, JSON.stringify(frozen[store])],
  )
  await page.goto(site.url)
  return page
}

test('the frozen drafts open whole', async (t) => {
  const page = await withStored(t, 'localStorage')
  await shows(page, 'Policy', '# policy')
  await shows(page, 'Request', '# newest')
  for (const [subject, text] of Object.entries({ one: '# earlier', two: '# another tab' })) {
    await button(page, '2 kept').click()
    await button(page, new RegExp(`^${subject}`)).click()
    await shows(page, 'Request', text)
  }
  const reloaded = await withStored(t, 'sessionStorage')
  await shows(reloaded, 'Request', '# this tab')
  await button(reloaded, 'Back to your text').click()
  await shows(reloaded, 'Request', '# before')
})
