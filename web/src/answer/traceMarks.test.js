import assert from 'node:assert/strict'
import { test } from 'node:test'
import { traceMarks } from './traceMarks.ts'

const on = (line) => ({ at: { source: 'policy', line, column: 1, endLine: line, endColumn: 9 } })

test('under a deny, only the condition that refuses the request gets a cross', () => {
  const children = [
    { kind: 'condition', verdict: 'no', want: on(1) },
    { kind: 'condition', verdict: 'yes', decisive: true, want: on(2) },
  ]
  const step = { kind: 'deny', verdict: 'no', want: on(2), children }
  const marks = traceMarks({ trace: { stages: [{ name: 'body', state: 'failed', step }] } })
  const crossed = marks.filter(({ verdict }) => verdict === 'no').map(({ at }) => at.line)
  assert.deepEqual(crossed, [2])
})
