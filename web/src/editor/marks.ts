import { type Extension, RangeSet, type RangeValue, StateEffect, StateField, type Text } from '@codemirror/state'
import { Decoration, EditorView, GutterMarker, gutter } from '@codemirror/view'
import type { Range, Verdict } from '../engine/index.ts'
import { offsets } from './positions.ts'

/** One side of a check, where it is written. */
export interface Mark {
  at: Range
  verdict: Verdict
  /** Its line is marked as one that decided. */
  deciding: boolean
  /** So is its text. */
  tinted: boolean
}

/** Ranges that an effect replaces, and that move with the text until then. */
function layer<T extends RangeValue>() {
  const replace = StateEffect.define<RangeSet<T>>()
  const field = StateField.define<RangeSet<T>>({
    create: () => RangeSet.empty,
    update: (ranges, { effects, changes }) =>
      effects.find((effect) => effect.is(replace))?.value ?? ranges.map(changes),
  })
  return { replace, field }
}

const decided = layer<Decoration>()
const pointed = layer<Decoration>()
const verdicts = layer<GutterMarker>()

const glyphs: Record<Verdict, string> = { yes: '✓', no: '✕', unknown: '?', error: '!', 'not-run': '·' }

class VerdictMarker extends GutterMarker {
  readonly #verdict: Verdict

  constructor({ verdict, deciding }: Mark) {
    super()
    this.#verdict = verdict
    this.elementClass = deciding ? 'cm-verdict-deciding' : ''
  }

  override eq(other: VerdictMarker): boolean {
    return this.#verdict === other.#verdict && this.elementClass === other.elementClass
  }

  override toDOM(): Node {
    return document.createTextNode(glyphs[this.#verdict])
  }
}

const longestMark = 2000

const decidingText = Decoration.mark({ class: 'cm-deciding' })
const decidingLine = Decoration.line({ class: 'cm-deciding-line' })
const pointedText = Decoration.mark({ class: 'cm-pointed' })

/** Covers each line of a range by itself, so that the indentation stays bare. */
function covering(doc: Text, ranges: readonly Range[], decoration: Decoration) {
  return ranges.flatMap((range) => {
    const { from, to } = offsets(doc, range)
    const pieces = doc.sliceString(from, Math.min(to, from + longestMark)).matchAll(/\S(?:.*\S)?/g)
    return [...pieces].map(({ 0: text, index }) => decoration.range(from + index, from + index + text.length))
  })
}

/** Where several marks start on one line, the gutter shows the first that decided, or else the first. */
export function setMarks(doc: Text, marks: readonly Mark[]): StateEffect<unknown>[] {
  const byLine = new Map<number, Mark>()
  for (const mark of marks) {
    const start = doc.lineAt(offsets(doc, mark.at).from).from
    const shown = byLine.get(start)
    if (!shown || (mark.deciding && !shown.deciding)) byLine.set(start, mark)
  }
  const lines = [...byLine]
  const tinted = marks.filter((mark) => mark.tinted).map((mark) => mark.at)
  const texts = covering(doc, tinted, decidingText)
  const decidingStarts = [
    ...lines.filter(([, mark]) => mark.deciding).map(([start]) => start),
    ...texts.map(({ from }) => doc.lineAt(from).from),
  ]
  const decorations = [...[...new Set(decidingStarts)].map((start) => decidingLine.range(start)), ...texts]
  const markers = lines.map(([start, mark]) => new VerdictMarker(mark).range(start))
  return [decided.replace.of(Decoration.set(decorations, true)), verdicts.replace.of(RangeSet.of(markers, true))]
}

/** Lights up the ranges that the user is pointing at from elsewhere. */
export function setPointed(doc: Text, ranges: readonly Range[]): StateEffect<unknown> {
  return pointed.replace.of(Decoration.set(covering(doc, ranges, pointedText), true))
}

export const marking: Extension = [
  [decided.field, pointed.field].map((field) => [field, EditorView.decorations.from(field)]),
  verdicts.field,
  gutter({ class: 'cm-verdicts', markers: (view) => view.state.field(verdicts.field) }),
]
