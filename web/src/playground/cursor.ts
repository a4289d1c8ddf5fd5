import type { EditorState, Extension } from '@codemirror/state'
import { ViewPlugin } from '@codemirror/view'
import type { Cursor, Selection } from './selection.ts'

function cursorOf({ doc, selection }: EditorState): Cursor {
  const line = doc.lineAt(selection.main.head)
  return { line: line.number, column: selection.main.head - line.from + 1 }
}

/** Tells the selection where the cursor of the request's editor is. */
export function reportCursor(selection: Selection): Extension {
  return ViewPlugin.define((view) => {
    selection.moveCursor(cursorOf(view.state))
    return {
      update({ state, selectionSet, docChanged }) {
        if (selectionSet) selection.moveCursor(cursorOf(state))
        else if (docChanged) selection.shiftCursor(cursorOf(state))
      },
    }
  })
}
