// What a learner types is saved, exported and reset as itself, never as the playground's hidden text.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { assertAccessible, eventually, open, setText } from './support/index.js'
import { see, visit } from './support/practice.js'
import { button, chooseFile, downloadOf, exportOf, importText, save, showSaved, told } from './support/saved.js'
import { fragmentOf, scenario, shownText } from './support/sharing.js'

const frozenExport = readFileSync('wasm/store/workspace/testdata/export-v1-attempts.json', 'utf8')
const solution = 'match: {any: [{resources: {kinds: [Deployment], namespaces: ["shop*"]}}]}'

const shows = (page, name, text) => eventually(async () => assert.equal(await shownText(page, name), text))

/** A challenge with a typed policy, in front of a playground that holds other text. */
async function openChallenge(t) {
  const page = await open(t, fragmentOf(scenario))
  await shows(page, 'Policy', scenario.policy)
  await visit(page, 'challenge/two-teams')
  await button(page, 'Check my policy').waitFor()
  await setText(page, 'Policy', '# my answer')
  return page
}

/** Resolves to the lesson's address. */
async function solveFirstLesson(page) {
  await page.getByRole('link', { name: 'Start the course' }).click()
  await button(page, 'Just show me').click()
  await setText(page, 'Policy', solution)
  await see(page, 'Solved. Every request')
  return page.url()
}

async function drop(page, selector, name, text) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer()
      transfer.items.add(new File([file.text], file.name))
      return transfer
    },
    { name, text },
  )
  for (const type of ['dragenter', 'drop']) await page.locator(selector).first().dispatchEvent(type, { dataTransfer })
}

test('Save and Download store the editors of a practice page, and are not offered without any', async (t) => {
  const page = await openChallenge(t)
  await showSaved(page)
  assert.match(await downloadOf(page, 'Download'), /# my answer/)
  await save(page, 'mine')
  await told(page, 'Saved as “mine”')
  assert.equal(JSON.parse(await exportOf(page)).scenarios[0].policy, '# my answer')

  // The second is a drill that does not show its request yet.
  for (const path of ['challenges', 'drill/6/kinds/spelling']) {
    await page.keyboard.press('Escape')
    await visit(page, path)
    await page.locator('.by-domain, .exercise').first().waitFor()
    await showSaved(page)
    assert.equal(await button(page, 'Save').or(button(page, 'Download')).count(), 0)
  }
  await assertAccessible(page)
})

test('Share does not stay open over a practice page', async (t) => {
  const page = await open(t, '#/practice')
  await button(page, 'Playground').click()
  await button(page, 'Share').click()
  await page.getByRole('dialog').waitFor()
  await page.goBack()
  await page.getByRole('dialog').waitFor({ state: 'detached' })
})

test('files on a practice page go to its editors or open by themselves, and never join hidden text', async (t) => {
  const page = await openChallenge(t)
  const pod = 'apiVersion: v1\nkind: Pod\nmetadata: {name: dropped}\n'
  await drop(page, '[data-source=request]', 'pod.yaml', pod)
  await shows(page, 'Request', pod)
  await see(page, 'Opened pod.yaml as the request.')
  await shows(page, 'Policy', '# my answer')

  await visit(page, '')
  await drop(page, '.starts', 'export.json', frozenExport)
  await page.locator('.practice-view').getByText('Imported 2 typed answers').waitFor()

  await showSaved(page)
  await chooseFile(page, 'Open files', 'pod.yaml', pod)
  await page.locator('.playground-view').waitFor()
  await shows(page, 'Request', pod)
  assert.doesNotMatch(await shownText(page, 'Policy'), /require-owner/)
  await button(page, 'Back to your text').click()
  await shows(page, 'Request', scenario.request)
})

test('an export carries typed answers, and an import replaces none', async (t) => {
  const page = await openChallenge(t)
  await showSaved(page)
  await importText(page, frozenExport)
  await told(page, 'Imported 2 typed answers and practice progress. 1 typed answer is under Saved')
  await importText(page, frozenExport)
  await told(page, 'Everything in the file was here already')
  const exported = await exportOf(page)
  const { attempts, scenarios, progress } = JSON.parse(exported)
  assert.deepEqual(
    [...attempts, ...scenarios].map(({ exercise, name, policy }) => [exercise ?? name, policy]),
    [
      ['challenge/two-teams', '# my answer'],
      ['lesson/kinds', '# half done\n'],
      ['Answer to challenge/two-teams', '# from the laptop\n'],
    ],
  )
  assert.deepEqual(progress, JSON.parse(frozenExport).progress)

  const elsewhere = await open(t, '#/practice/challenge/two-teams')
  await button(elsewhere, 'Check my policy').waitFor()
  await showSaved(elsewhere)
  await importText(elsewhere, exported)
  await told(elsewhere, 'Imported 1 scenario, 2 typed answers and practice progress.')
  await elsewhere.keyboard.press('Escape')
  await shows(elsewhere, 'Policy', '# my answer')
})

test('a draft that the first release stored opens, and is exported', async (t) => {
  const page = await open(t, '#/practice')
  // As that release writes them. Never change this sample.
  await page.evaluate(() => {
    localStorage['whymatch.attempt.challenge/two-teams'] = '{"policy":"# old","request":"# kept","cluster":""}'
    localStorage['whymatch.attempt.lesson/kinds'] = 'null'
  })
  await visit(page, 'challenge/two-teams')
  await shows(page, 'Policy', '# old')
  await showSaved(page)
  assert.deepEqual(JSON.parse(await exportOf(page)).attempts, [
    { exercise: 'challenge/two-teams', policy: '# old', request: '# kept', cluster: '' },
  ])
})

test('a reset clears typed answers in every tab, and can be undone after a reload', async (t) => {
  const page = await open(t, '#/practice')
  const lesson = await solveFirstLesson(page)
  const other = await page.context().newPage()
  await other.goto(lesson)
  await see(other, 'Solved. Every request')

  await visit(page, '')
  await button(page, 'Reset progress').click()
  await see(page, /^0 of \d+ lessons done/)
  await see(other, 'Another tab or an import changed this text.')
  await other.close()
  await page.goto(lesson)
  await see(page, 'Predict first')

  await visit(page, '')
  await page.reload()
  await see(page, 'They were reset on')
  await see(page, /^0 of \d+ lessons done/)
  await assertAccessible(page)
  await button(page, 'Undo the reset').click()
  await see(page, /^1 of \d+ lessons done/)
  await page.goto(lesson)
  await shows(page, 'Policy', solution)
})

test('without storage nothing is reset, and a text that is not stored says so', async (t) => {
  const page = await open(t)
  await page.route('**/store-*.wasm', (route) => route.abort())
  await visit(page, '')
  const lesson = await solveFirstLesson(page)
  await visit(page, '')
  await button(page, 'Reset progress').click()
  await see(page, 'Nothing was reset.')
  await page.goto(lesson)
  await shows(page, 'Policy', solution)

  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('full', 'QuotaExceededError')
    }
  })
  await setText(page, 'Policy', '# more')
  await see(page, 'this text lasts only while you stay on this page')
})

test('showing a task’s request offers the learner’s own back', async (t) => {
  const page = await open(t, '#/practice/lesson/kinds')
  await button(page, 'Just show me').click()
  await setText(page, 'Request', '# my request')
  await button(page, 'Show request 1').click()
  await button(page, 'Undo').click()
  await shows(page, 'Request', '# my request')
})

test('an answer that another tab writes over is under Saved, even if that tab closes at once', async (t) => {
  const first = await open(t, '#/practice/challenge/two-teams')
  await setText(first, 'Policy', '# FIRSTTEXT')
  const second = await first.context().newPage()
  await second.route('**/store-*.wasm', (route) => route.abort())
  await visit(second, 'challenge/two-teams')
  await shows(second, 'Policy', '# FIRSTTEXT')
  await setText(second, 'Policy', '# second')
  await shows(first, 'Policy', '# second')
  await second.close()
  await first.goto('about:blank')

  await visit(first, 'challenge/two-teams')
  await setText(first, 'Policy', '# third')
  await see(first, 'The answer that was here before is kept under Saved.')
  await showSaved(first)
  assert.deepEqual(
    JSON.parse(await exportOf(first))
      .scenarios.map(({ name, policy }) => [name, policy])
      .sort(),
    [
      ['Answer to challenge/two-teams (2)', '# second'],
      ['Answer to challenge/two-teams', '# FIRSTTEXT'],
    ],
  )
})
