// The map of the syllabus, and the ways from it to lessons, drills and challenges.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { newPage, open } from './support/index.js'
import {
  asked,
  assertFitsWidth,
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

const competencies = course.syllabus.domains.flatMap((domain) => domain.competencies)
const taught = competencies.filter(({ topics }) => topics.length > 0)

const plain = (text) => text.replaceAll('`', '')
const rowOf = (page, id) => page.locator(`[id="competency/${id}"]`)
const title = (page, name) => page.locator('h1', { hasText: plain(name) }).waitFor()
const pathOf = (page) => page.url().split('#/practice/')[1]

function topicOf(path) {
  const [kind, id, topic] = path.split('/')
  return kind === 'question' ? course.questions.find((question) => question.id === id).topic : topic
}

async function tabTo(page, target) {
  await target.waitFor()
  for (let presses = 0; presses < 60; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return
    await press(page, 'Tab')
  }
  assert.fail(`Tab does not reach ${target}`)
}

test('the map states its share and its source, and sends what it does not teach to the docs', async (t) => {
  const page = await open(t, '#/practice')
  await see(page, `about ${Math.round(course.syllabus.covered)}% of the Kyverno Certified Associate exam`)
  assert.equal(await link(page, course.syllabus.source).getAttribute('href'), course.syllabus.url)
  const doors = page.getByRole('navigation', { name: 'Practice' }).getByRole('link')
  assert.deepEqual(await doors.allInnerTexts(), ['Learn', 'Drill', 'Exam'])
  assert.equal(await page.locator('.map-lessons a').count(), course.lessons.length)
  for (const { id, topics, untaught, docs } of competencies) {
    if (topics.length > 0 && !untaught) continue
    const note = rowOf(page, id).locator('.untaught')
    assert.match(await note.innerText(), topics.length > 0 ? /^Taught in part/ : /^Not taught here/)
    assert.equal(await note.getByRole('link').getAttribute('href'), docs)
  }
  await link(page, 'Start the course').waitFor()
  await assertPresentable(page)
})

test('on a phone, each taught competency leads to a lesson, a drill and a challenge', async (t) => {
  const page = await newPage(t, phone)
  // This is about the links. Running every scenario would take longer than the whole walk.
  await page.route(/\/(core|full)-.*\.wasm$/, (route) => route.abort())
  await visit(page, '')

  /** Follows a link of the map, checks where it has led, and comes back. */
  async function follow(target, check) {
    await target.dispatchEvent('click')
    await check()
    await assertFitsWidth(page)
    await page.locator('.practice-nav a').first().dispatchEvent('click')
  }

  for (const { id, topics } of taught) {
    const row = rowOf(page, id)
    const exercises = row.locator('.map-exercises a')
    const lesson = course.lessons.find(({ topic }) => topic === topics[0])
    const challenges = course.challenges.filter(({ topic }) => topics.includes(topic))
    assert.ok(challenges.length > 0, `${id} has no challenge`)
    await follow(row.locator('.map-lessons a').first(), () => title(page, lesson.title))
    await follow(exercises.first(), async () => {
      assert.equal(await page.locator('.drill-page select').inputValue(), `competency/${id}`)
      assert.ok(topics.includes(topicOf(pathOf(page))), page.url())
    })
    await follow(exercises.last(), async () => {
      if (challenges.length > 1) await page.locator('.practice-list a').first().dispatchEvent('click')
      await title(page, challenges[0].title)
    })
  }
})

test('on a phone, taps lead from the map through a drill and to a challenge', async (t) => {
  const page = await open(t, '#/practice', phone)
  const row = rowOf(page, 'mutation')
  await link(page, '32% Writing policies').tap()
  await assertFitsWidth(page)
  await row.locator('.map-lessons a').first().tap()
  await heading(page, 'Predict first')
  await page.goBack()
  await link(row, /^Drill/).tap()
  await page.locator('.option input').first().tap()
  await button(page, /^Check$/).tap()
  await link(page, /^Next/).waitFor()
  await assertFitsWidth(page)
  await page.goBack()
  await link(row, /^\d+ challenges/).tap()
  await page.locator('.practice-list a').first().tap()
  await button(page, /^Check my/).waitFor()
})

test('the keyboard goes from the map to a lesson, a drill and a challenge, and Back keeps the place', async (t) => {
  const page = await open(t, '#/practice')
  const row = rowOf(page, 'preconditions')
  await tabTo(page, link(page, '32% Writing policies'))
  await press(page, 'Enter')
  await page.locator('[id="domain/writing"]:focus').waitFor()

  await tabTo(page, link(row, 'Preconditions and skip'))
  const scrolled = await page.evaluate(() => scrollY)
  await press(page, 'Enter')
  await title(page, 'Preconditions and skip')
  await page.goBack()
  await row.locator('a:focus').waitFor()
  assert.equal(await page.evaluate(() => scrollY), scrolled)

  await tabTo(page, link(row, /^Drill/))
  await press(page, 'Enter')
  await asked(page)
  await press(page, '1', 'Enter')
  await link(page, /^Next/).waitFor()
  await page.goBack()
  await see(row, /^0 of \d+ mastered/)

  await tabTo(page, link(row, /^\d+ challenges/))
  await press(page, 'Enter')
  await tabTo(page, link(page, 'The label that may be missing'))
  await press(page, 'Enter')
  await button(page, 'Check my policy').waitFor()
})

test('a lesson says where it is, and leads to its challenges, the docs and its place on the map', async (t) => {
  const page = await open(t, '#/practice/lesson/autogen')
  await link(page, 'Where did the controllers go?').waitFor()
  const { docs } = competencies.find(({ id }) => id === 'autogen')
  assert.equal(await link(page, 'Kyverno’s docs').getAttribute('href'), docs)
  await link(page, /^Autogen rules$/).click()
  await page.locator('[id="competency/autogen"]:focus').waitFor()
})

test('the lists are behind the three doors, and a domain can be drilled', async (t) => {
  const page = await open(t, '#/practice', phone)
  const lists = [
    ['All challenges', 'Learn', '.practice-list li', course.challenges],
    ['Concept questions', 'Drill', '.practice-list li', taught],
    ['Guides and Kyverno', 'Learn', '.difference', course.differences],
  ]
  for (const [name, door, entry, items] of lists) {
    await link(page, name).tap()
    await page.locator(entry).first().waitFor()
    assert.equal(await page.locator(entry).count(), items.length)
    assert.equal(await page.locator('.practice-nav [aria-current]').innerText(), door)
    await assertFitsWidth(page)
    await page.goBack()
  }

  await link(page, 'Concept questions').tap()
  await link(page, 'Autogen rules').tap()
  await title(page, 'Questions: Autogen rules')
  await link(page, 'First open question').tap()
  await asked(page, 'question')
  assert.ok(competencies.find(({ id }) => id === 'autogen').topics.includes(topicOf(pathOf(page))))
  await link(page, /^Learn$/).tap()

  await link(page, /^Drill$/).tap()
  await page.waitForURL(/#\/practice\/(drill|question)\//)
  assert.equal(topicOf(pathOf(page)), course.lessons[0].topic)
  const picker = page.getByRole('combobox', { name: 'Topic' })
  assert.ok((await picker.boundingBox()).width > 300)
  await picker.selectOption('domain/management')
  const before = page.url()
  await link(page, 'New drill').tap()
  await page.waitForURL(({ href }) => href !== before && !href.includes('/next/'))
  const { competencies: managing } = course.syllabus.domains.find(({ id }) => id === 'management')
  assert.ok(managing.flatMap(({ topics }) => topics).includes(topicOf(pathOf(page))))

  await visit(page, 'next/competency/unheard-of')
  await heading(page, 'There is nothing at this address')
})

test('the map shows no figure until the progress is known, and then nothing moves', async (t) => {
  const page = await newPage(t, phone)
  let letStorageLoad
  const allowed = new Promise((resolve) => (letStorageLoad = resolve))
  await page.route('**/store-*.wasm', (route) => allowed.then(() => route.continue()))
  await visit(page, '')
  await link(page, 'Open your next lesson').waitFor()
  const tops = () => page.locator('.map a').evaluateAll((links) => links.map(({ offsetTop }) => offsetTop))
  const before = await tops()
  assert.equal((await page.locator('.tally, .mastery').allInnerTexts()).join(''), '')
  letStorageLoad()
  await see(page, `0 of ${course.lessons.length} lessons done`)
  assert.deepEqual(await tops(), before)
})

test('the map says when the time of an exam has run out', async (t) => {
  const page = await newPage(t)
  await page.route('**/full-*', (route) => route.abort())
  await page.clock.install()
  await visit(page, 'exam')
  await button(page, /^Start/)
    .first()
    .click()
  await page.getByRole('timer').waitFor()
  await saved(page)
  await link(page, /^Learn$/).click()
  await see(page, 'In progress')
  await page.clock.fastForward('03:00:00')
  await see(page, 'Time is up')
})
