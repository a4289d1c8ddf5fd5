import type { Note, Range } from '../engine/index.ts'
import { type Input, place } from './input.ts'
import { hanging, indent, inert, type Line, sentence, styled, verbatim } from './terminal.ts'

/** A sentence, and then its file and line. */
export function placed(input: Input, text: string, at?: Range): string {
  const where = place(input, at)
  return where ? `${sentence(text)} ${styled('dim', `(${where})`)}` : sentence(text)
}

export function describeNote(input: Input, label: string, { text, at, snippet, command }: Note): Line[] {
  const toCopy = [snippet, command && `$ ${command}`].flatMap((block) => block?.trimEnd().split('\n') ?? [])
  return [hanging(label + placed(input, text, at)), ...indent(indent(toCopy.map(inert).map(verbatim)))]
}
