import type { ChangeSpec, Text } from '@codemirror/state'
import type { Range } from '../engine/index.ts'

export interface Offsets {
  from: number
  to: number
}

/** A place past the end of a line or of the text is its end, as it is for the engine. */
function offset(doc: Text, line: number, column: number): number {
  if (line > doc.lines) return doc.length
  const { from, to } = doc.line(Math.max(line, 1))
  return Math.min(from + Math.max(column, 1) - 1, to)
}

export function offsets(doc: Text, range: Range): Offsets {
  const from = offset(doc, range.line, range.column)
  return { from, to: Math.max(from, offset(doc, range.endLine, range.endColumn)) }
}

/** One change that leaves the common start and end alone, so that the cursor and the scroll position stay. */
export function difference(before: string, after: string): ChangeSpec {
  const shorter = Math.min(before.length, after.length)
  let start = 0
  while (start < shorter && before[start] === after[start]) start++
  let end = 0
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end++
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) }
}
