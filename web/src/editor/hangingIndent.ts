import { RangeSetBuilder } from '@codemirror/state'
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from '@codemirror/view'

const deepest = 24

function indentedLines(view: EditorView): DecorationSet {
  const lines = new RangeSetBuilder<Decoration>()
  for (const { from } of view.viewportLineBlocks) {
    const start = view.state.doc.sliceString(from, from + deepest)
    const depth = /^ *(?:- +)*/.exec(start)?.[0].length ?? 0
    lines.add(from, from, Decoration.line({ attributes: { style: `--hang:${depth + 2}ch` } }))
  }
  return lines.finish()
}

/** Keeps the rest of a wrapped line to the right of its start, so that the indentation still reads. */
export const hangingIndent = ViewPlugin.define(
  (view) => ({
    decorations: indentedLines(view),
    update(update: ViewUpdate) {
      if (update.docChanged || update.viewportChanged) this.decorations = indentedLines(update.view)
    },
  }),
  { decorations: (plugin) => plugin.decorations },
)
