// Secrets stay out of the address, Share and an embed's link, and stay in the editors.

import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { assertAccessible, eventually, newPage, open, setText, site, waitForOutcome } from './support/index.js'
import { button } from './support/playground.js'
import { assertNoSecret, madeUp, textsWithSecrets } from './support/secrets.js'
import { follow, fragmentOf, openShare, scenario, scenarioIn, shows } from './support/sharing.js'

const secret = (value = madeUp) => `${scenario.request.replace('ConfigMap', 'Secret')}stringData: {pin: ${value}}`
const redacted = secret('REDACTED-1')
const addressHolds = (page, request) => eventually(() => assert.equal(scenarioIn(page.url()).request, request))
const placeholderNotice = (page) => page.getByText('Secrets in Request were replaced')

/** Opens the usual scenario and types a request. `addresses` gets all that the address bar shows. */
async function withTyped(t, request, policy = scenario.policy) {
  const page = await open(t, fragmentOf({ ...scenario, policy }))
  const addresses = []
  page.on('framenavigated', (frame) => addresses.push(frame.url()))
  await setText(page, 'Request', request)
  return { page, addresses }
}

function assertNoSecretInLinks(links) {
  const withText = links.filter((link) => link.includes('#v1='))
  assert.notEqual(withText.length, 0)
  assertNoSecret(JSON.stringify(withText.map(scenarioIn)))
}

test('no kind of secret reaches the address or any tab of Share', async (t) => {
  const { page, addresses } = await withTyped(t, textsWithSecrets.join('\n---\n'))
  await eventually(() => assert.match(scenarioIn(page.url()).request, /db\.password=REDACTED/))
  assertNoSecretInLinks(addresses)
  for (const tab of ['Link', 'Markdown', 'Iframe']) assertNoSecretInLinks([await openShare(page, tab)])
  assertNoSecret(await openShare(page, 'Embed'))
})

test('Share names what it left out, and includes it only for as long as it is open', async (t) => {
  const { page } = await withTyped(t, secret())
  assert.equal(scenarioIn(await openShare(page, 'Link')).request, redacted)
  assert.match(await page.getByRole('list', { name: 'Secrets' }).innerText(), /Request, line 4\s+stringData\.pin/)
  await page.getByText('The answer stays the same').waitFor()
  await assertAccessible(page)

  await page.getByRole('checkbox', { name: 'Include secrets' }).check()
  assert.equal(scenarioIn(await openShare(page, 'Link')).request, secret())
  await addressHolds(page, redacted)
  await page.keyboard.press('Escape')
  await page.getByRole('dialog').waitFor({ state: 'detached' })
  assert.equal(scenarioIn(await openShare(page, 'Link')).request, redacted)
})

test('Share says that the answer changes, and neither its summary nor its file quotes the secret', async (t) => {
  const condition = '{key: "{{ to_upper(base64_decode(request.object.data.pin)) }}", operator: Equals, value: "M*"}'
  const noise = Array.from({ length: 600 }, (_, n) => Math.sin(n).toString(36).slice(-5)).join('')
  const policy = `${scenario.policy}      preconditions: {all: [${condition}]}\n# ${noise}`
  const { page } = await withTyped(t, secret(), policy)
  assert.match(await openShare(page, 'Markdown'), /`REDACTED-1`.*Secrets were replaced/s)
  await page.getByText('the answer is not the same').waitFor()
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download as a file').click()])
  assert.ok(readFileSync(await download.path(), 'utf8').includes(redacted))
})

test('a reload, Back, Forward and Enter in the address bar keep the real text', async (t) => {
  const { page } = await withTyped(t, secret())
  await addressHolds(page, redacted)
  await page.reload()
  await shows(page, 'Request', secret())
  await addressHolds(page, redacted)

  // A link with secrets loses them from the address, which is then the same as the one before.
  await follow(page, fragmentOf({ ...scenario, request: secret('another') }))
  await shows(page, 'Request', secret('another'))
  await addressHolds(page, redacted)
  await page.goBack()
  await shows(page, 'Request', secret())
  await page.goForward()
  await shows(page, 'Request', secret('another'))
  await follow(page, page.url())
  await openShare(page, 'Link')
  await shows(page, 'Request', secret('another'))
  assert.equal(await placeholderNotice(page).count(), 0)
})

test('the recipient is told, in the page and in a frame', async (t) => {
  for (const path of ['', 'embed.html']) {
    const page = await open(t, path + fragmentOf({ ...scenario, request: redacted }))
    await placeholderNotice(page).waitFor()
    await waitForOutcome(page, 'applies')
    await assertAccessible(page)
  }
})

test('a text that may hold a secret and cannot be parsed is left out whole', async (t) => {
  const { page, addresses } = await withTyped(t, secret().slice(0, -1))
  await eventually(() => assert.match(scenarioIn(page.url()).request, /^# REDACTED-TEXT/))
  assertNoSecretInLinks([...addresses, await openShare(page, 'Link')])
  await page.getByText('it may hold a secret, and is not valid YAML').waitFor()
  assert.equal(await page.getByText('The answer stays the same').count(), 0)
})

test('without the engine nothing is checked, so the address is empty and Share must be asked', async (t) => {
  const page = await newPage(t)
  await page.route('**/*.wasm', (route) => route.abort())
  await page.goto(site.url + fragmentOf(scenario))
  await setText(page, 'Request', secret())
  await page.waitForURL(({ hash }) => hash === '')
  await button(page, 'Share').click()
  await page.getByText('could not be checked for secrets').waitFor()
  assert.equal(await button(page, 'Copy link').isDisabled(), true)
  await page.getByRole('checkbox', { name: 'Include secrets' }).check()
  assert.equal(scenarioIn(await openShare(page, 'Link')).request, secret())

  await page.unrouteAll()
  await page.reload()
  await shows(page, 'Request', secret())
  await addressHolds(page, redacted)
})

test('an embed’s link to the playground holds no secret', async (t) => {
  const page = await open(t, `embed.html${fragmentOf(scenario)}`)
  await setText(page, 'Request', secret())
  const link = page.getByRole('link', { name: 'Open in the playground' })
  await eventually(async () => assert.equal(scenarioIn(await link.getAttribute('href')).request, redacted))
})
