import { stripVTControlCharacters, styleText } from 'node:util'
import { spans } from '../ui/spans.ts'

export type Style = Parameters<typeof styleText>[0]

/** `lead` is printed as it is. In a terminal `text` is wrapped, and goes on `hang` columns past the lead. */
export interface Line {
  lead: string
  text: string
  hang?: number
}

export const prose = (text: string, lead = ''): Line => ({ lead, text })
export const hanging = (text: string): Line => ({ lead: '', text, hang: 2 })
export const verbatim = (lead: string): Line => ({ lead, text: '' })
export const indent = (lines: Line[]) => lines.map((line) => ({ ...line, lead: `  ${line.lead}` }))

/** The groups that have lines, with an empty line between them. */
export function paragraphs(...groups: Line[][]): Line[] {
  return groups
    .filter((lines) => lines.length > 0)
    .flatMap((lines, index) => (index ? [verbatim(''), ...lines] : lines))
}

/** Text from a file, with any character that could drive the terminal or reorder the line written out. */
export function inert(text: string): string {
  return text.replace(
    /[\p{Control}\p{Bidi_Control}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}

const { NO_COLOR, FORCE_COLOR, COLUMNS } = process.env
const coloured = !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : process.stdout.hasColors?.())
const widest = 100
/** In a pipe a sentence stays on one line, for grep. */
const columns = Number(COLUMNS) || (process.stdout.columns ? Math.min(process.stdout.columns, widest) : Infinity)

export function styled(style: Style, text: string): string {
  return coloured ? styleText(style, inert(text), { validateStream: false }) : inert(text)
}

/** One of the engine's sentences. Its values keep their backticks, which show their ends without colour. */
export function sentence(text: string): string {
  return spans(text.replaceAll('\n', ' '))
    .map((span) => (span.code ? styled('cyan', `\`${span.text}\``) : inert(span.text)))
    .join('')
}

const widthOf = (text: string) => stripVTControlCharacters(text).length

function wrap({ lead, text, hang = 0 }: Line): string {
  let column = widthOf(lead)
  const margin = column + hang
  const words = text.split(' ').map((word, index) => {
    const breaks = index > 0 && column + 1 + widthOf(word) > columns
    const gap = breaks ? `\n${' '.repeat(margin)}` : index > 0 ? ' ' : ''
    column = (breaks ? margin : column + gap.length) + widthOf(word)
    return gap + word
  })
  return (lead + words.join('')).trimEnd()
}

// A reader that has gone, as after `| head`, is no failure. The work goes on, because it gives the exit code.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error
  })
}

/** A string is printed as it is. */
export function print(output: string | Line[]) {
  if (output.length > 0) console.log('%s', typeof output === 'string' ? output : output.map(wrap).join('\n'))
}

export function complain(message: string) {
  console.error('whymatch: %s', inert(message))
}
