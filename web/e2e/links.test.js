import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { deflateRawSync } from 'node:zlib'
import { assertAccessible, editor, eventually, newPage, open, setText, site, waitForOutcome } from './support/index.js'
import { textsWithSecrets } from './support/secrets.js'
import { follow, fragmentOf, openShare, scenario, scenarioIn, shownText, shows } from './support/sharing.js'

const frozen = JSON.parse(readFileSync('web/src/link/testdata/frozen.json', 'utf8'))

test('the frozen link of each form opens', async (t) => {
  const [policyOnly, withException, update] = frozen.official
  const page = await open(t, update.link)
  await waitForOutcome(page, 'applies', 'no-edits')
  const { request, cluster } = scenarioIn(await openShare(page, 'Link'))
  await page.keyboard.press('Escape')
  assert.match(request, /operation: UPDATE.*ci:deployer.*tier: web.*oldObject:.*tier: batch/s)
  assert.match(cluster, /sandbox.*kind: Namespace/s)

  await follow(page, withException.link)
  await waitForOutcome(page, 'excepted')
  await follow(page, policyOnly.link)
  await shows(page, 'Policy', policyOnly.fields.policy)
  for (const link of [frozen.v1, frozen.plain]) {
    await follow(page, frozen.example)
    await editor(page, 'Request').getByText('Deployment').first().waitFor()
    await follow(page, link)
    await shows(page, 'Policy', frozen.scenario.policy)
    await shows(page, 'Request', frozen.scenario.request)
  }
})

test('the address follows the editors, and adds nothing to the history', async (t) => {
  const page = await open(t, fragmentOf(scenario))
  const entries = await page.evaluate(() => history.length)
  await editor(page, 'Request').press('ControlOrMeta+End')
  await page.keyboard.type('# typed', { delay: 80 })
  await eventually(() =>
    assert.deepEqual(scenarioIn(page.url()), { ...scenario, request: `${scenario.request}# typed` }),
  )
  assert.equal(await page.evaluate(() => history.length), entries)
})

test('a link opens at once, its markup stays text, and what it displaced is one click away', async (t) => {
  const page = await open(t)
  await setText(page, 'Request', '# my work')
  const markup = '<img src=x class=injected>'
  await follow(page, fragmentOf({ ...scenario, policy: scenario.policy.replace('owner-label', markup) }))
  await page.locator('[data-outcome]').getByText(markup).first().waitFor()
  await follow(page, `#example=${markup}`)
  await page.getByRole('alert').getByText('no example named').waitFor()
  assert.equal(await page.locator('.injected').count(), 0)
  await page.getByRole('button', { name: 'Back to your text' }).click()
  await shows(page, 'Request', '# my work')
})

test('a pasted link of another host is offered, and opens without a trace in the editor', async (t) => {
  const page = await open(t, '', { permissions: ['clipboard-read', 'clipboard-write'] })
  await page.evaluate((link) => navigator.clipboard.writeText(link), `https://example.org/${fragmentOf(scenario)}`)
  await editor(page, 'Request').press('ControlOrMeta+v')
  await page.getByRole('button', { name: 'Open it' }).click()
  await shows(page, 'Request', scenario.request)
})

test('a reload at once keeps what was just opened, though the address is behind', async (t) => {
  const page = await open(t, fragmentOf(scenario))
  await waitForOutcome(page, 'applies')
  await page.evaluate(() => Object.assign(history, { replaceState() {} }))
  await page.getByRole('button', { name: 'New', exact: true }).click()
  const request = await shownText(page, 'Request')
  assert.notEqual(request, scenario.request)
  await page.reload()
  await page.waitForURL((url) => url.hash !== fragmentOf(scenario))
  assert.equal(await shownText(page, 'Request'), request)
})

test('a reload keeps the newest text, though the address moved on while the host was answering', async (t) => {
  const page = await open(t, fragmentOf(scenario))
  await waitForOutcome(page, 'applies')
  // The tab cannot be driven while it reloads, so it edits and reloads by itself, and tells of its new address.
  const moved = page.waitForEvent('console', (message) => message.text() === 'moved')
  await page.route(site.url, (route) => moved.then(() => route.continue()))
  const loaded = page.waitForEvent('load')
  await editor(page, 'Request').press('ControlOrMeta+a')
  await page.evaluate(() => {
    navigation.oncurrententrychange = () => console.info('moved')
    document.execCommand('insertText', false, '# newest')
    location.reload()
  })
  await loaded
  await shows(page, 'Request', '# newest')
})

test('a reload opens a link whose first load failed, whatever the tab held before', async (t) => {
  const page = await open(t)
  await setText(page, 'Request', '# my work')
  await page.goto('about:blank')
  await page.route('**/*.js', (route) => route.abort())
  await page.goto(site.url + fragmentOf(scenario))
  await page.unrouteAll()
  await page.reload()
  await shows(page, 'Request', scenario.request)
})

test('a bad link names its cause, and stays in the address beside the untouched text', async (t) => {
  const page = await open(t, fragmentOf(scenario))
  await shows(page, 'Request', scenario.request)
  const causes = {
    'cut off': frozen.v1.slice(0, 120),
    damaged: '#v1=______',
    'newer version': '#v2=abc',
    'too large': `#v1=${deflateRawSync(Buffer.alloc(40 << 20)).toString('base64url')}`,
    'holds no scenario': '#polcy=a',
    'were changed': fragmentOf({ crc32: 1, ...scenario }),
    'kyverno/policies repository': '#/?policy=best-practices/require-labels',
  }
  for (const [cause, fragment] of Object.entries(causes)) {
    await follow(page, fragment)
    await page.getByRole('alert').getByText(cause).waitFor()
    assert.equal(page.url(), site.url + fragment)
  }
  assert.equal(await shownText(page, 'Request'), scenario.request)
})

test('the Share dialog gives a link, a summary and two snippets', async (t) => {
  const page = await open(t, fragmentOf(scenario), { permissions: ['clipboard-read', 'clipboard-write'] })
  const link = await openShare(page, 'Link')
  assert.ok(link.startsWith(`${site.url}#v1=`))
  assert.deepEqual(scenarioIn(link), scenario)
  await page.getByRole('button', { name: 'Copy link' }).click()
  await eventually(async () => assert.equal(await page.evaluate(() => navigator.clipboard.readText()), link))

  const summary = await openShare(page, 'Markdown')
  assert.match(
    summary,
    /^\*\*Applies · Fail:\*\* `require-owner \/ owner-label` for `CREATE ConfigMap shop\/prices`\. \w/,
  )
  assert.ok(summary.includes(`](${link})`))
  assert.match(
    await openShare(page, 'Embed'),
    /embed\.js.*<why-match rule="owner-label" expect="applies" expect-status="fail">/s,
  )
  assert.ok((await openShare(page, 'Iframe')).includes(link.replace('#', 'embed.html#')))
  assert.equal(await page.getByRole('dialog').getByRole('status').count(), 0)
  await assertAccessible(page)
  await page.keyboard.press('Escape')
  await page.getByRole('dialog').waitFor({ state: 'detached' })
})

test('it warns of a long link', async (t) => {
  const noise = Array.from({ length: 600 }, (_, n) => Math.sin(n).toString(36).slice(-5)).join('')
  const page = await open(t, fragmentOf({ ...scenario, request: `${scenario.request}# ${noise}` }))
  await openShare(page, 'Link')
  await page.getByText('This link is long').waitFor()
})

test('there is nothing to copy until the text has been checked for secrets', async (t) => {
  const page = await newPage(t)
  const download = new Promise((resolve) => page.route('**/*.wasm', resolve))
  await page.goto(site.url + fragmentOf(scenario))
  await page.getByRole('button', { name: 'Share' }).click()
  await page.getByPlaceholder('Checking for secrets…').waitFor()
  assert.equal(await page.getByRole('button', { name: 'Copy link' }).isDisabled(), true)
  await (await download).continue()
  assert.deepEqual(scenarioIn(await openShare(page, 'Link')), scenario)
})

test('typed text that the Back button brings back is still kept as typed text', async (t) => {
  const page = await open(t, fragmentOf(scenario))
  await setText(page, 'Request', '# my work')
  await eventually(() => assert.equal(scenarioIn(page.url()).request, '# my work'))
  const visit = async (request) => {
    await follow(page, fragmentOf({ ...scenario, request }))
    await shows(page, 'Request', request)
  }
  await visit('# one')
  await page.goBack()
  await shows(page, 'Request', '# my work')
  await visit('# two')
  await visit('# three')
  await page.getByRole('button', { name: 'Back to your text' }).click()
  await shows(page, 'Request', '# my work')
})

test('a link that starts #?policy= or #resource= opens', async (t) => {
  const page = await open(t, `#?${new URLSearchParams(scenario)}`)
  await waitForOutcome(page, 'applies', 'owner-label')
  await follow(page, '#resource=kind:%20Pod')
  await shows(page, 'Request', 'kind: Pod')
})

test('the selected result travels in the address and in Share, to the page and to a frame', async (t) => {
  const policy = `${scenario.policy}---\n${scenario.policy.replace('require-owner', 'other').replace('owner-label', 'second')}`
  const isSelected = (scope) => scope.locator('[data-rule="second"] [aria-current="true"]').waitFor()
  const page = await open(t, fragmentOf({ ...scenario, policy }))
  await page.locator('[data-rule="second"] .result-head').click()
  const link = await openShare(page, 'Link')
  assert.match(await openShare(page, 'Embed'), /<why-match rule="second"/)
  await page.waitForURL(link)
  await page.reload()
  await isSelected(page)
  const { hash } = new URL(link)
  await isSelected(await open(t, hash))
  await isSelected(await open(t, `embed.html${hash}`))
})

test('a text after ? is only offered, and leaves the address', async (t) => {
  const query = `?${new URLSearchParams(scenario)}`
  const page = await open(t, query)
  await page.getByText('It belongs after “#”').waitFor()
  assert.equal(new URL(page.url()).search, '')
  await page.getByRole('button', { name: 'Open it' }).click()
  await shows(page, 'Request', scenario.request)
  for (const path of [`${query}#request=a`, `embed.html${query}`, `embed.html${query}#request=a`]) {
    await (await open(t, path)).getByText('It belongs after “#”').waitFor()
  }
})

test('an example’s link says that its request was not read', async (t) => {
  const page = await open(t, '#example=exceptions-off&request=R')
  await page.getByText('request was not read').waitFor()
})

test('on a short screen the Share dialog scrolls, and no part of it covers another', async (t) => {
  const page = await open(t, fragmentOf({ ...scenario, request: textsWithSecrets.join('\n---\n') }))
  await openShare(page, 'Link')
  const copy = page.getByRole('button', { name: 'Copy link' })
  for (const [width, height] of [
    [375, 700],
    [390, 664],
    [1366, 560],
  ]) {
    await page.setViewportSize({ width, height })
    await copy.click({ trial: true })
    const [above, below] = [await copy.boundingBox(), await page.locator('.share-local').boundingBox()]
    assert.ok(above.y + above.height <= below.y, `${width}×${height}`)
  }
})
