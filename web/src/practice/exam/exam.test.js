import assert from 'node:assert/strict'
import { test } from 'node:test'
import { masteryOf } from '../mastery.ts'
import { noProgress, parseProgress } from '../progress.ts'
import { scoresByDomain, weakest } from './domains.ts'
import { examLength, shares } from './draw.ts'
import { clock, handedIn, newExam, withItem, withStarted } from './exam.ts'

/** Each domain is a weight, then the topics of each of its competencies. */
function courseOf(domains) {
  const topics = Object.values(domains).flatMap(([, ...competencies]) => competencies.flat())
  return {
    syllabus: {
      domains: Object.entries(domains).map(([title, [weight, ...competencies]]) => ({
        title,
        weight,
        competencies: competencies.map((topics) => ({ topics })),
      })),
    },
    lessons: topics.map((topic) => ({ topic, ideas: [1, 2].map((n) => ({ name: `${topic}/${n}` })) })),
    questions: topics.flatMap((topic) => [1, 2].map((n) => ({ id: `${topic}-${n}`, topic }))),
  }
}

const selection = Array.from({ length: 14 }, (_, n) => `selection${n}`)
const course = courseOf({
  applying: [10, selection, ['settings']],
  writing: [32, ['pattern', 'deny'], ['cel'], []],
  management: [10, ['reports']],
  cli: [12, ['test']],
  fundamentals: [18, ['yaml'], ['admission']],
  installation: [18, ['helm']],
})

/** The same numbers for the same seed. */
function randomFrom(seed) {
  let state = seed
  return () => {
    state = (state * 48_271) % 2_147_483_647
    return state / 2_147_483_647
  }
}

const exams = Array.from({ length: 100 }, (_, seed) => newExam(course, [], 0, randomFrom(seed + 1)))
const askedOn = ({ items }, ...topics) => items.filter(({ topic }) => topics.includes(topic))
const perDomain = (exam) => scoresByDomain(course, exam).map(({ items }) => items.length)
const item = (exercise, topic, chosen = [0]) => ({ exercise, topic, chosen, flagged: false })

test('every exam has the announced number of questions from each domain, by its weight', () => {
  const announced = shares(course).map(({ questions }) => questions)
  assert.deepEqual(announced, [4, 13, 4, 5, 7, 7])
  for (const exam of exams) assert.deepEqual(perDomain(exam), announced)
})

test('a domain without lessons gives its questions to the others', () => {
  const partial = courseOf({ a: [10, ['one']], b: [60, []], c: [30, ['other']] })
  const questions = shares(partial).map((share) => share.questions)
  assert.deepEqual(questions, [10, 0, 30])
})

test('competencies take turns however many lessons they have, and every topic comes up', () => {
  for (const exam of exams) {
    assert.equal(askedOn(exam, 'settings').length, 2)
    assert.equal(new Set(askedOn(exam, ...selection).map(({ topic }) => topic)).size, 2)
  }
  const asked = new Set(exams.flatMap(({ items }) => items.map(({ topic }) => topic)))
  assert.equal(asked.size, course.lessons.length)
})

test('no exercise comes twice, and no idea while its topic has anything else', () => {
  for (const exam of [...exams, newExam(course, [], 0, () => 0)]) {
    assert.equal(new Set(exam.items.map(({ exercise }) => exercise)).size, examLength)
    const unseeded = askedOn(exam, 'reports').map(({ exercise }) => exercise.replace(/^drill\/\d+\//, ''))
    assert.deepEqual(unseeded.sort(), ['question/reports-1', 'question/reports-2', 'reports/1', 'reports/2'])
  }
})

test('topics that are left out are recorded, and their domain keeps its share', () => {
  const exam = newExam(course, ['cel'], 0, randomFrom(1))
  assert.deepEqual(askedOn(exam, 'cel'), [])
  assert.deepEqual(perDomain(exam), perDomain(exams[0]))
  assert.deepEqual(parseProgress({ ...noProgress, exam }).exam.leftOut, ['cel'])
})

test('a new exam replaces a finished one, and never one in progress', () => {
  const [first, second] = exams
  assert.equal(withStarted({ ...noProgress, exam: first }, second).exam, first)
  assert.equal(withStarted({ ...noProgress, exam: { ...first, finishedAt: 1 } }, second).exam, second)
})

test('an exam is handed in once, by its deadline, and blanks do not count against a topic', () => {
  const started = { startedAt: 1000, endsAt: 2000, items: [item('a', 'yaml', []), item('b', 'helm', [])] }
  const sitting = withItem({ ...noProgress, exam: started }, started, 1, { chosen: [0] })
  const done = handedIn(sitting, sitting.exam, [false, true], Number.MAX_SAFE_INTEGER)
  assert.equal(done.exam.finishedAt, started.endsAt)
  assert.deepEqual(done.scores, [{ at: 1000, right: 1, of: 2 }])
  assert.deepEqual(Object.keys(done.answers), ['helm'])
  assert.equal(handedIn(done, sitting.exam, [true, true], 0), done)
  assert.equal(withItem(done, started, 0, { chosen: [1] }), done)
})

test('every answer on a topic is kept, and a miss among them marks it as missed', () => {
  const exam = { startedAt: 0, endsAt: 9, items: ['a', 'b', 'c'].map((exercise) => item(exercise, 'helm')) }
  const done = handedIn({ ...noProgress, exam }, exam, [true, false, true], 5)
  assert.deepEqual(done.answers.helm.map(({ exercise }) => exercise).sort(), ['a', 'b', 'c'])
  assert.equal(masteryOf(done, 'helm').level, 'missed')
})

test('an exam of any length is scored by its topics’ domains, and no item is dropped', () => {
  const marks = { selection0: true, settings: false, deny: false, cel: false, helm: true, unheardOf: false }
  const items = Object.entries(marks).map(([topic, right]) => ({ ...item(topic, topic), right }))
  const scores = scoresByDomain(course, { items })
  assert.deepEqual(
    scores.map(({ title, right, items }) => `${title} ${right}/${items.length}`),
    [
      'applying 1/2',
      'writing 0/2',
      'management 0/0',
      'cli 0/0',
      'fundamentals 0/0',
      'installation 1/1',
      'Other topics 0/1',
    ],
  )
  assert.equal(weakest(scores).title, 'writing')
  assert.equal(weakest(scoresByDomain(course, { items: items.slice(0, 1) })), undefined)
})

test('the clock rounds up and stops at zero', () => {
  assert.deepEqual([3_600_000, 59_001, 1, -5000].map(clock), ['60:00', '1:00', '0:01', '0:00'])
})
