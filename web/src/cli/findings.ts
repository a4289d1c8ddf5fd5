// The places at which an object fails a rule, as lines of text.

import { findingsOf } from '../answer/findings.ts'
import type { Result, Value } from '../engine/index.ts'
import { type Input, place } from './input.ts'
import { hanging, indent, inert, type Line, prose, styled } from './terminal.ts'

function describeSide(input: Input, label: string, { text, at, isAbsent }: Value = { text: '' }): Line {
  const where = place(input, at)
  const value = isAbsent ? 'nothing' : styled('cyan', text || '""')
  return prose(where ? `${value} ${styled('dim', `(${where})`)}` : value, `${label} `)
}

export function describeFindings(input: Input, result: Result): Line[] {
  return findingsOf(result).flatMap(({ path, step, isAlternative }) => [
    hanging(`${isAlternative ? 'or ' : ''}${styled('red', '✗')} ${inert(path)}`),
    ...indent([describeSide(input, 'the policy asks:', step.want), describeSide(input, 'the object has: ', step.got)]),
  ])
}
