import assert from 'node:assert/strict'
import { test } from 'node:test'
import { byNeed, masteryOf, questionOn } from './mastery.ts'
import {
  afterReset,
  hasProgress,
  mergeProgress,
  noProgress,
  parseProgress,
  withAdded,
  withResetUndone,
} from './progress.ts'

// As the first release stores it. Never change this sample.
const firstRelease = {
  version: 1,
  answers: { kinds: [{ exercise: 'drill/7/kinds/spelling', right: false, at: 1000 }] },
  solved: ['lesson/kinds', 'challenge/wrong-word'],
  scores: [{ at: 500, right: 14, of: 20 }],
  exam: {
    startedAt: 2000,
    endsAt: 1802000,
    items: [{ exercise: 'question/plural-kind', topic: 'kinds', chosen: [2], flagged: true }],
  },
}

const course = {
  lessons: ['a', 'b', 'c', 'd', 'cel'].map((topic) => ({
    topic,
    ideas: [{ name: `${topic}/idea` }],
    larger: topic === 'cel',
  })),
  questions: ['a', 'b', 'c', 'd'].flatMap((topic) => [1, 2].map((n) => ({ id: topic + n, topic }))),
}

/** Answers in turn: "a+" is a right one on the topic a, and "b-" a wrong one on b. */
function after(history) {
  return history.split(' ').reduce((progress, [topic, sign], at) => {
    return withAdded(progress, { answers: { [topic]: [{ exercise: `drill/${at}`, right: sign === '+', at }] } })
  }, noProgress)
}

test('the first release’s progress is read whole', () => {
  assert.deepEqual(mergeProgress(undefined, firstRelease), firstRelease)
})

test('an import adds, keeps the exam in hand, and can be repeated', () => {
  const here = { ...after('a+'), solved: ['lesson/names'], exam: { startedAt: 1, endsAt: 2, items: [] } }
  const merged = mergeProgress(here, firstRelease)
  assert.deepEqual(Object.keys(merged.answers), ['a', 'kinds'])
  assert.deepEqual(merged.solved, ['lesson/names', ...firstRelease.solved])
  assert.deepEqual(merged.exam, here.exam)
  assert.deepEqual(mergeProgress(merged, firstRelease), merged)
})

test('each reset can be undone, also after an import, and keeps what was learned since', () => {
  const typed = [{ exercise: 'lesson/kinds', policy: 'mine', request: '', cluster: '' }]
  const once = afterReset(firstRelease, typed, 1)
  assert.equal(hasProgress(once), false)
  const twice = afterReset(withAdded(once, { solved: ['lesson/names'] }), [], 2)
  const moved = mergeProgress(mergeProgress(undefined, twice), JSON.parse(JSON.stringify(twice)))
  assert.deepEqual(
    moved.resets.map(({ attempts }) => attempts),
    [typed, []],
  )
  const undone = moved.resets.reduceRight((progress, reset) => withResetUndone(progress, reset), moved)
  assert.deepEqual(undone, { ...firstRelease, solved: ['lesson/names', ...firstRelease.solved] })
})

test('damaged and newer progress is refused with its cause', () => {
  assert.throws(() => parseProgress({ version: 2 }), /newer version/)
  const damages = [
    { solved: 'all' },
    { answers: { kinds: [{}] } },
    { exam: { items: [] } },
    { resets: [{ at: 1 }] },
    { version: undefined },
  ]
  for (const damaged of [[], 'text', ...damages.map((damage) => ({ ...firstRelease, ...damage }))]) {
    assert.throws(() => parseProgress(damaged), /damaged/)
  }
})

test('four right answers in a row master a topic, and one miss undoes it', () => {
  const level = (history) => masteryOf(after(history), 'a').level
  assert.equal(level('b+'), 'new')
  assert.equal(level('a- a+ a+ a+'), 'learning')
  assert.equal(level('a- a+ a+ b- a+ a+'), 'mastered')
  assert.equal(level('a+ a+ a+ a+ a-'), 'missed')
})

test('missed topics come first, the oldest miss leading, and CEL never unasked', () => {
  const order = byNeed(course, after('a+ d- c-')).map(({ topic }) => topic)
  assert.deepEqual(order, ['d', 'c', 'b', 'a'])
})

test('a missed question comes back, though not at once', () => {
  const answered = (...answers) => ({ ...noProgress, answers: { a: answers } })
  const known = { exercise: 'question/a1', right: true, at: 1 }
  const missed = { exercise: 'question/a2', right: false, at: 2 }
  const drill = { exercise: 'drill/1', right: true, at: 3 }
  assert.equal(
    questionOn(course, answered(known, missed), 'a', () => 0),
    undefined,
  )
  assert.equal(
    questionOn(course, answered(known, missed, drill), 'a', () => 0),
    'question/a2',
  )
})
