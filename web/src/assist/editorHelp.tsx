import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  moveCompletionSelection,
  selectedCompletion,
  startCompletion,
} from '@codemirror/autocomplete'
import type { EditorState, Extension } from '@codemirror/state'
import { activateHover, EditorView, hoverTooltip, keymap, type Tooltip } from '@codemirror/view'
import { render } from 'preact'
import { offsets } from '../editor/positions.ts'
import type { AssistItem, Source } from '../engine/index.ts'
import type { Session } from '../playground/session.ts'
import { Text } from '../ui/index.ts'

function helpElement({ label, detail, help }: AssistItem): HTMLElement {
  const element = document.createElement('div')
  element.className = 'editor-help'
  render(
    <>
      <p>
        <strong>{label}</strong> {detail && <span class="muted">{detail}</span>}
      </p>
      {help && (
        <p>
          <Text>{help}</Text>
        </p>
      )}
    </>,
    element,
  )
  return element
}

function completionOf(item: AssistItem): Completion {
  const { label, insert, help, brief } = item
  return {
    label,
    detail: brief,
    apply: insert,
    boost: item.common ? 1 : 0,
    info: help ? () => helpElement(item) : undefined,
  }
}

/** Tab takes the first suggestion while some are listed, and otherwise leaves the editor. */
function acceptFirst(view: EditorView): boolean {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view)
  return acceptCompletion(view)
}

function showHelp(view: EditorView): boolean {
  activateHover(view, view.state.selection.main.head, 1)
  return true
}

/** Completion and hover help. The engine knows what fits where. */
export function editorHelp(session: Session, source: Source): Extension {
  // A pointer that only rests on the text asks for nothing.
  let typing = false

  async function ask(method: 'complete' | 'describe', { doc }: EditorState, position: number) {
    const line = doc.lineAt(position)
    const scenario = { ...session.scenario.peek(), [source]: doc.toString() }
    try {
      const engine = await session.connection.engine()
      const { at, items } = await engine.call(
        method,
        { source, line: line.number, column: position - line.from + 1 },
        scenario,
      )
      return items?.length ? { ...offsets(doc, at), items } : undefined
    } catch {
      return undefined // the answer's pane already says that the engine failed
    }
  }

  async function complete({ state, pos, explicit }: CompletionContext): Promise<CompletionResult | null> {
    // Unasked, the list only opens on a word, and never on a new line.
    if (!explicit && !/[\w.[]/.test(state.sliceDoc(pos - 1, pos))) return null
    const found = await ask('complete', state, pos)
    return found ? { from: found.from, options: found.items.map(completionOf), validFor: /^[\w-]*$/ } : null
  }

  async function hover(view: EditorView, position: number): Promise<Tooltip | null> {
    if (typing) return null
    const found = await ask('describe', view.state, position)
    const item = found?.items[0]
    return item ? { pos: found.from, end: found.to, above: true, create: () => ({ dom: helpElement(item) }) } : null
  }

  return [
    // Nothing is selected at first, so that Enter after a finished word is a new line.
    autocompletion({ override: [complete], icons: false, selectOnOpen: false, interactionDelay: 0 }),
    hoverTooltip(hover, { hideOnChange: true, hoverTime: 450 }),
    EditorView.domEventObservers({
      keydown({ key }) {
        typing = key !== 'F1'
      },
      mousemove() {
        typing = false
      },
    }),
    keymap.of([
      { key: 'Tab', run: acceptFirst },
      { key: 'F1', run: showHelp },
      { mac: 'Mod-i', run: startCompletion },
    ]),
  ]
}
