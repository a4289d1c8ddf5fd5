// The places that decide a status, as lines of text.

import type { Finding } from '../answer/findings.ts'
import type { Value } from '../engine/index.ts'
import { type Input, place } from './input.ts'
import { placed } from './notes.ts'
import { hanging, indent, inert, type Line, prose, styled } from './terminal.ts'
import { verdictMarks } from './tones.ts'

function describeSide(input: Input, label: string, { text, at, isAbsent }: Value = { text: '' }): Line {
  const where = place(input, at)
  const value = isAbsent ? 'nothing' : styled('cyan', text || '""')
  return prose(where ? `${value} ${styled('dim', `(${where})`)}` : value, `${label} `)
}

export function describeFinding(input: Input, { step, isAlternative }: Finding): Line[] {
  const { verdict, path, text, want, got } = step
  const lead = `${isAlternative ? 'or ' : ''}${verdictMarks[verdict]} `
  if (!path) return [hanging(lead + placed(input, text, got?.at ?? want?.at))]
  const sides = [describeSide(input, 'the policy asks:', want), describeSide(input, 'the object has: ', got)]
  return [hanging(lead + inert(path)), ...indent(sides)]
}
