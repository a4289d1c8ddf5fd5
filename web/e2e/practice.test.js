import assert from 'node:assert/strict'
import { test } from 'node:test'
import { assertAccessible, editor, eventually, newPage, open, setText, site, waitForOutcome } from './support/index.js'
import {
  asked,
  assertPresentable,
  button,
  course,
  heading,
  link,
  phone,
  press,
  saved,
  see,
  visit,
} from './support/practice.js'
import { exportOf, showSaved } from './support/saved.js'

const selecting = (resources) => `match: {any: [{resources: ${resources}}]}`

test('a lesson: predict, see why, solve the task, and find it all again after a reload', async (t) => {
  const page = await open(t, '#/practice')
  await link(page, 'Start the course').click()
  await heading(page, 'Predict first')
  assert.equal(await page.locator('[data-outcome], [data-decision], .way').count(), 0)
  await button(page, 'Applies').click()
  await see(page, 'Not quite.')
  await waitForOutcome(page, 'not-matched')
  await setText(page, 'Policy', selecting('{kinds: [Deployment], namespaces: ["shop*"]}'))
  await see(page, 'Solved. Every request')
  await see(page, 'Lesson done')
  await assertPresentable(page)
  await saved(page)
  await page.reload()
  assert.match(await editor(page, 'Policy').innerText(), /shop\*/)
  await link(page, /^Learn$/).click()
  await see(page, /^1 of \d+ lessons done/)
})

test('drills work by keyboard, have links, bring a miss back, and never fetch the full module', async (t) => {
  site.requests.length = 0
  const page = await open(t, '#/practice/drill/4/exclude/either')
  await asked(page)
  assert.equal(await page.locator('[data-outcome], [data-decision], .way, .cm-deciding-line').count(), 0)
  await press(page, '1', 'Enter')
  await see(page, 'No, it is “Excluded”.')
  await page.locator('.cm-deciding-line').first().waitFor()
  await assertPresentable(page)
  await press(page, 'Enter')
  await asked(page)
  await press(page, '1', 'Enter')
  await link(page, 'Exclude subtracts, in no order').waitFor()

  await visit(page, 'drill/6/kinds/spelling')
  await asked(page, 'pick')
  await press(page, '5', '1', '4', 'Enter')
  await page.locator('.feedback[data-right="true"]').waitFor()

  await visit(page, 'drill/1/kinds/spelling')
  await asked(page, 'choose')
  await press(page, '2', 'Enter')
  await see(page, 'It meets the need.')
  await see(page, 'Not quite.')
  await button(page, 'Open in the playground').click()
  await page.locator('.playground-view [data-outcome]').first().waitFor()
  assert.deepEqual(
    site.requests.filter((path) => path.includes('full-')),
    [],
  )

  await visit(page, 'drill/1/kinds/unheard-of')
  await heading(page, 'There is nothing at this address')
})

test('drills ask for a decision, an object, a line and a report’s entry', async (t) => {
  const page = await newPage(t)
  for (const [form, path, key, verdict] of [
    ['decide', '4/context/variable', '2', 'No, it is “Allowed”.'],
    ['object', '2/strategic-merge/lists', '4', 'Right.'],
    ['line', '3/deny/first-reason', '2', 'Right.'],
    ['report', '2/report-results/results', '3', 'No, it is “Fail”.'],
  ]) {
    await visit(page, `drill/${path}`)
    await asked(page, form)
    await press(page, key, 'Enter')
    await page.locator('.feedback-headline', { hasText: verdict }).waitFor()
  }
  await assertAccessible(page)
})

test('a drill keeps its topic and its answer through a reload and Back, and counts once', async (t) => {
  const page = await open(t, '#/practice/next/kinds', { permissions: ['clipboard-read', 'clipboard-write'] })
  const topic = page.getByRole('combobox', { name: 'Topic' })
  await asked(page)
  const first = page.url()
  await page.reload()
  await asked(page)
  assert.equal(await topic.inputValue(), 'kinds')
  await button(page, 'Copy link').click()
  await see(page, 'Copied')
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), first)
  assert.match(first, /#\/practice\/(drill\/\d+\/kinds|question)\/[\w-]+$/)

  await page.locator('.option input').nth(1).check()
  await button(page, /^Check$/).click()
  const answer = page.locator('.option:has(:checked) label')
  await see(page, 'Your answer')
  const chosen = await answer.innerText()
  await link(page, /^Next/).click()
  await asked(page)
  await press(page, '1', 'Enter')
  await link(page, 'Kinds and their spellings').waitFor()

  for (const comeBack of [() => page.goBack(), () => page.reload()]) {
    await saved(page)
    await comeBack()
    await page.waitForURL(first)
    await eventually(async () => assert.equal(await answer.innerText(), chosen))
    assert.equal(await topic.inputValue(), 'kinds')
    assert.equal(await button(page, /^Check$/).count(), 0)
  }
  await showSaved(page)
  assert.equal(JSON.parse(await exportOf(page)).progress.answers.kinds.length, 2)
})

test('on a phone, a disputed question says whose answer it wants, and its review shows both', async (t) => {
  const page = await open(t, '#/practice/question/default-operations-guides', phone)
  await see(page, 'Answer as study guides usually do')
  await page.getByText('CREATE and UPDATE.', { exact: true }).tap()
  await button(page, 'Check').tap()
  await see(page, 'Guides usually say')
  await see(page, 'Kyverno v1.19.1 does')
  await waitForOutcome(page, 'applies')
  await assertPresentable(page)
})

test('a challenge reveals one hidden request, and one hint, at a time', async (t) => {
  const page = await open(t, '#/practice/challenge/two-teams')
  await button(page, 'Check my policy').click()
  await see(page, 'This request got through.')
  await button(page, 'Hint 1 of 2').click()
  assert.equal(await page.locator('.hints li').count(), 1)
  assert.equal(await page.getByText('teamcity').count(), 0)
  await setText(page, 'Policy', selecting('{kinds: [Service], namespaces: ["team*"]}'))
  await button(page, 'Check my policy').click()
  await see(page, 'This request was wrongly caught.')
  await button(page, 'Put it in the editor').click()
  await eventually(async () => assert.match(await editor(page, 'Request').innerText(), /teamcity/))
  await assertPresentable(page)
  await setText(page, 'Policy', 'match: [')
  await button(page, 'Check my policy').click()
  await see(page, 'The policy cannot be read, at line 1.')
  await setText(page, 'Policy', selecting('{kinds: [Service], namespaces: ["team-*"]}'))
  await button(page, 'Check my policy').click()
  await see(page, 'Solved, for all 5 requests.')
})

test('the revision sheet has every lesson, and prints resource selection on one page', async (t) => {
  const page = await open(t, '#/practice/sheet')
  await heading(page, 'Revision sheet')
  assert.equal(await page.getByRole('definition').count(), course.lessons.length)
  const pages = async (format) => (await page.pdf({ format })).toString('latin1').match(/\/Type \/Page\b/g).length
  for (const format of ['A4', 'Letter']) assert.ok((await pages(format)) <= 3, format)
  await page.locator('.sheet-rest').evaluate((rest) => rest.remove())
  for (const format of ['A4', 'Letter']) assert.equal(await pages(format), 1, format)
})

test('the CEL lesson sets the two spellings side by side', async (t) => {
  const page = await open(t, '#/practice/lesson/cel')
  await see(page, 'Old: ClusterPolicy')
  await see(page, 'New: CEL')
  await button(page, 'Not matched').click()
  await see(page, 'Right.')
  for (const hint of ['Hint 1 of 2', 'Hint 2 of 2']) await button(page, hint).click()
  await button(page, 'Show a solution').click()
  await see(page, 'Solved. Every request')
})

test('without storage, practice says so and goes on', async (t) => {
  const page = await newPage(t)
  let attempts = 0
  await page.route('**/store-*.wasm', (route) => {
    attempts++
    return route.abort()
  })
  await visit(page, 'drill/4/exclude/either')
  await see(page, 'You can go on practising')
  await asked(page)
  await press(page, '3', 'Enter')
  await see(page, 'Learning')
  await assertAccessible(page)
  assert.ok(attempts <= 2, `one read and one write, but ${attempts} attempts`)
})
