import assert from 'node:assert/strict'
import { test } from 'node:test'
import { findingsOf, sharedStart, statusReason } from './findings.ts'

const failing = (text, more) => ({ text, verdict: 'no', decisive: true, ...more })
const field = (path) => failing(path, { path })
const group = (children, more) => failing('group', { group: true, children, ...more })

function told(step, status = 'fail') {
  const result = { status, statusSummary: 'Its own reason.', trace: { stages: [{ name: 'body', step }] } }
  const findings = findingsOf(result)
  return [
    statusReason(result, findings),
    ...findings.map(({ step, isAlternative }) => (isAlternative ? 'or ' : '') + step.text),
  ]
}

test('every failing field is found, however deep, and none that holds or did not count', () => {
  const item = failing('item', { children: [field('b'), { ...field('c'), verdict: 'yes' }] })
  const uncounted = { ...field('d'), decisive: false }
  assert.deepEqual(told(group([field('a'), item, uncounted])), ['It fails at 2 places:', 'a', 'b'])
})

test('one place keeps the result’s own reason, and is listed only if it has two sides', () => {
  assert.deepEqual(told(group([field('a')])), ['Its own reason.', 'a'])
  assert.deepEqual(told(group([failing('control')])), ['Its own reason.'])
})

test('a step without fields is told whole, and a list that is cut says so', () => {
  const element = failing('element', { children: [failing('its condition')] })
  const rest = { kind: 'omitted', text: 'more', verdict: 'not-run', decisive: true }
  assert.deepEqual(told(group([element, field('a'), rest])), ['It fails at 2 places or more:', 'element', 'a', 'more'])
})

test('alternatives are told apart', () => {
  const either = group([group([field('a'), field('b')]), group([field('c')])], { isOr: true })
  assert.deepEqual(told(either), ['It fails, because no alternative fits:', 'a', 'b', 'or c'])
})

test('the sides of an OR without fields are one place', () => {
  const either = group([failing('a is false'), failing('b is false')], { isOr: true })
  const validation = failing('validation', { children: [either, failing('c is false')] })
  assert.deepEqual(told(group([validation])), ['It fails at 2 places:', 'a is false; b is false', 'c is false'])
})

test('a long start that all paths share is said once', () => {
  const start = (...paths) => sharedStart(paths.map((path) => ({ step: { path } })))
  assert.equal(start('spec.template.spec.hostPID', 'spec.template.spec.containers[a].image'), 'spec.template.spec.')
  assert.equal(start('spec.type', 'spec.ports[a.b].port'), '')
  assert.equal(start('metadata.labels.a'), '')
})

test('images are listed whether they fit or not', () => {
  const images = ['unknown', 'not-run'].map((verdict) => ({ kind: 'image', verdict, text: verdict }))
  assert.deepEqual(told({ children: images }, 'unknown').slice(1), ['unknown', 'not-run'])
})
