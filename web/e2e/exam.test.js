import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { assertAccessible, newPage, open, site } from './support/index.js'
import { asked, assertFitsWidth, heading, link, phone, saved, see } from './support/practice.js'
import { button, importText, showSaved, told } from './support/saved.js'

const column = (page, cell) => page.locator(`.exam-domains tbody td:${cell}-of-type`).allTextContents()

test('an exam is drawn as announced, survives a reload, and leads from a weak domain to its lessons', async (t) => {
  const page = await open(t, '#/practice/exam', { colorScheme: 'dark' })
  await see(page, /^\d+% of the KCA curriculum$/)
  const announced = await column(page, 'last')
  await assertAccessible(page)
  await assertFitsWidth(page)

  const download = page.waitForEvent('requestfinished', (request) => request.url().includes('/full-'))
  await button(page, 'Start the exam').click()
  await download
  await asked(page)
  assert.equal(await page.getByText('this exam leaves out').count(), 0)
  await page.keyboard.press('2')
  await button(page, 'Flag for later').click()
  await saved(page)
  await page.reload()
  await link(page, '1, answered, flagged').waitFor()
  await asked(page)
  await page.keyboard.press('Enter')
  await heading(page, 'Question 2 of 40')

  await page.clock.setFixedTime(Date.now() + 61 * 60_000)
  await heading(page, /^[01] of 40 right$/)
  await see(page, 'The time ran out.')
  const scored = (await column(page, 'first')).map((score) => /of (\d+)/.exec(score)?.[1] ?? '0')
  assert.deepEqual(scored, announced)
  await assertAccessible(page)
  await assertFitsWidth(page)
  await link(page, /^2\. /).click()
  await see(page, 'Not answered.')
  await link(page, 'All results').click()

  await button(page, 'Study: Applying policies').click()
  const advice = page.getByRole('region', { name: 'What to study' })
  await heading(advice, 'Applying policies')
  const lesson = advice.getByRole('link').first()
  const title = await lesson.textContent()
  await lesson.click()
  await page.getByRole('heading', { name: title, level: 1 }).waitFor()
})

test('without the larger module, an exam leaves its topics out and says so', async (t) => {
  const page = await newPage(t, phone)
  await page.route('**/full-*.wasm', (route) => route.abort())
  await page.goto(`${site.url}#/practice/exam`)
  await heading(page, 'How it is drawn')
  await assertAccessible(page)
  await assertFitsWidth(page)
  await button(page, 'Start the exam').tap()
  await see(page, /this exam leaves out .*CEL/)
  await button(page, 'Hand in').tap()
  await see(page, '40 questions left blank')
  await button(page, 'Hand in and see the review').tap()
  await heading(page, '0 of 40 right')
  await see(page, /this exam leaves out .*CEL/)
  await assertAccessible(page)
  await assertFitsWidth(page)

  await button(page, 'Sit another exam').tap()
  await button(page, 'Back to your results').tap()
  await heading(page, '0 of 40 right')
})

test('an exam of the first release, whose time ran out long ago, is marked and scored by domain', async (t) => {
  const page = await open(t, '#/practice/exam')
  await showSaved(page)
  await importText(page, readFileSync('web/src/practice/exam/testdata/first-release.json', 'utf8'))
  await told(page, /progress/)
  await page.keyboard.press('Escape')
  await heading(page, '2 of 20 right')
  await see(page, 'The time ran out. Your earlier scores, newest last: 14 of 20.')
  await page.getByRole('row', { name: /^Applying policies 2 of \d+/ }).waitFor()
  await page.getByRole('row', { name: 'Kyverno CLI Not asked' }).waitFor()
  assert.equal(await link(page, /^\d+\. /).count(), 20)
  await link(page, /^1\. /).click()
  await page.locator('.feedback[data-right="true"]').waitFor()
})
