import assert from 'node:assert/strict'
import { test } from 'node:test'
import { byNeed } from './mastery.ts'
import { noProgress } from './progress.ts'
import { neediestIn } from './scope.ts'
import { nextLesson } from './syllabus.ts'

const course = {
  syllabus: {
    domains: [
      { id: 'first', competencies: [{ id: 'letters', topics: ['a', 'b'] }] },
      {
        id: 'second',
        competencies: [
          { id: 'large', topics: ['cel'] },
          { id: 'small', topics: ['c'] },
          { id: 'untaught', topics: [] },
        ],
      },
    ],
  },
  lessons: ['a', 'b', 'cel', 'c'].map((topic) => ({ topic, larger: topic === 'cel' })),
}

const done = (...topics) => topics.map((topic) => `lesson/${topic}`)
const answers = (...rights) => rights.map((right, at) => ({ exercise: `drill/${at}`, right, at }))
const mixed = (progress) => byNeed(course, { ...noProgress, ...progress }).map(({ topic }) => topic)

test('a mixed drill follows the syllabus, and has a larger topic only once it is taken up', () => {
  assert.deepEqual(mixed({}), ['a', 'b', 'c'])
  assert.deepEqual(mixed({ answers: { cel: answers(true) } }), ['a', 'b', 'c', 'cel'])
  assert.deepEqual(mixed({ solved: done('cel') }), ['cel', 'a', 'b', 'c'])
})

test('a topic whose lesson is done comes before untried ones until it is mastered, but after a miss', () => {
  assert.deepEqual(mixed({ solved: done('b'), answers: { b: answers(true), c: answers(false) } }), ['c', 'b', 'a'])
  assert.deepEqual(mixed({ solved: done('a'), answers: { a: answers(true, true, true, true) } }), ['b', 'c', 'a'])
})

test('a scope keeps to its topics, and only a competency or a topic asks for the larger module', () => {
  const scopes = {
    '': 'a',
    b: 'b',
    cel: 'cel',
    'domain/second': 'c',
    'competency/large': 'cel',
    'competency/untaught': undefined,
    'domain/none': undefined,
  }
  for (const [scope, topic] of Object.entries(scopes)) {
    assert.equal(neediestIn(scope, course, noProgress)?.topic, topic, scope)
  }
})

test('the course goes on after the lesson that was solved last, and then returns to skipped ones', () => {
  const next = (...solved) => nextLesson(course, solved)?.topic
  assert.equal(next(), 'a')
  assert.equal(next(...done('b'), 'challenge/any'), 'cel')
  assert.equal(next(...done('a', 'c')), 'b')
  assert.equal(next(...done('a', 'b', 'cel', 'c')), undefined)
})
