import assert from 'node:assert/strict'
import { test } from 'node:test'
import { plainText, spans } from './spans.ts'

const code = (sentence) => spans(sentence).flatMap((span) => (span.code ? [span.text] : []))

test('code spans are told from the text around them', () => {
  assert.deepEqual(spans('`a` is not in `[b]`.'), [
    { text: 'a', code: true },
    { text: ' is not in ', code: false },
    { text: '[b]', code: true },
    { text: '.', code: false },
  ])
})

test('a longer fence holds backticks, and loses one space on each side', () => {
  assert.deepEqual(code('the key `` a || `1` `` is ` `'), ['a || `1`', ' '])
})

test('an unmatched backtick and other markup stay text', () => {
  assert.deepEqual(code('a ` b ``c <b>*d*</b>'), [])
  assert.equal(plainText('a ` b <b>*d*</b>'), 'a ` b <b>*d*</b>')
})
