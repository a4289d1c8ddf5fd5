import type { Look } from '../ui/look.ts'
import type { Style } from './terminal.ts'

const toneStyles = {
  selected: 'blue',
  'left-out': 'reset',
  undelivered: 'cyan',
  'set-aside': 'yellow',
  undecided: 'magenta',
  pass: 'green',
  fail: 'red',
  quiet: 'reset',
} as const satisfies Record<string, Style>

/** The terminal's colour for an outcome, a status or a decision. */
export const styleOf = ({ tone }: Look<keyof typeof toneStyles>): Style => [toneStyles[tone], 'bold']

export const verdictMarks = { yes: '✓', no: '✗', unknown: '?', error: '!', 'not-run': '·' } as const
