import type { Range } from '../engine/index.ts'
import { type Input, locate } from './input.ts'
import { inert, type Line, type Style, styled, verbatim } from './terminal.ts'

/** A longer line, such as JSON on one line, would bury what is said about it. */
const longestLine = 160

/** The first line of a range with its number, and a mark under the range. */
export function excerpt(input: Input, at: Range | undefined, style: Style): Line[] {
  const found = at && locate(input, at)
  const written = at && input.scenario[at.source].split(/\r\n?|\n/, at.line)[at.line - 1]
  if (!found || !written?.trim() || written.length > longestLine) return []
  const shown = (end?: number) => inert(written.slice(0, end).replaceAll('\t', '⇥').replace(/^ +/, ''))
  const start = shown(at.column - 1).length
  const end = shown(at.endLine === at.line ? at.endColumn - 1 : undefined).trimEnd().length
  const number = String(found.fileLine).padStart(4)
  const mark = ' '.repeat(start) + styled(style, '^'.repeat(Math.max(1, end - start)))
  return [
    `${styled('dim', `${number} │`)} ${shown()}`,
    `${styled('dim', '│'.padStart(number.length + 2))} ${mark}`,
  ].map(verbatim)
}
