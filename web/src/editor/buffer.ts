import { history, isolateHistory, undo } from '@codemirror/commands'
import {
  type ChangeSpec,
  Compartment,
  EditorState,
  type Extension,
  type Transaction,
  type TransactionSpec,
} from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import { type Signal, signal } from '@preact/signals'
import type { Edit, Range } from '../engine/index.ts'
import { watchLoss } from './loss.ts'
import { difference, offsets } from './positions.ts'

function overwritesAll(transaction: Transaction): boolean {
  const { doc, selection } = transaction.startState
  const byUser = transaction.isUserEvent('input') || transaction.isUserEvent('delete')
  return byUser && doc.length > 0 && selection.main.to - selection.main.from === doc.length
}

/** One text and its undo history, which outlive the editor that shows them. */
export class TextBuffer {
  readonly text: Signal<string>
  /** The line that the user last moved the cursor to. Each move is a new value. */
  readonly visited = signal<{ line: number }>()
  /** How often the user has selected the whole text and replaced it. It changes just before `text` does. */
  readonly overwrites = signal(0)
  readonly #viewExtensions = new Compartment()
  #state: EditorState
  #view: EditorView | undefined
  #watch: ReturnType<typeof watchLoss> | undefined

  constructor(text: string) {
    this.#state = EditorState.create({ doc: text, extensions: [history(), this.#viewExtensions.of([])] })
    this.text = signal(this.#state.doc.toString())
  }

  get state(): EditorState {
    return this.#state
  }

  get view(): EditorView | undefined {
    return this.#view
  }

  /** Shows the text in `parent` until the returned function is called. */
  show(parent: HTMLElement, extensions: Extension): () => void {
    this.configure(extensions)
    const view = new EditorView({ parent, state: this.#state, dispatchTransactions: (all) => this.#commit(all) })
    this.#view = view
    return () => {
      view.destroy()
      if (this.#view === view) this.#view = undefined
    }
  }

  configure(extensions: Extension): void {
    this.dispatch({ effects: this.#viewExtensions.reconfigure(extensions) })
  }

  dispatch(...specs: TransactionSpec[]): void {
    this.#commit([this.#state.update(...specs)])
  }

  /** Makes edits that are all relative to the current text, as one step to undo. */
  edit(edits: readonly Edit[]): void {
    this.#change(edits.map((edit) => ({ ...offsets(this.#state.doc, edit), insert: edit.text })))
  }

  replace(text: string): void {
    this.#change(difference(this.text.peek(), this.#state.toText(text).toString()))
  }

  /** Calls `onLoss` just before `text` loses a substantial part of what it is now. It replaces the last one given. */
  guard(onLoss: (() => void) | undefined): void {
    this.#watch = onLoss && watchLoss(this.#state.doc.length, onLoss)
  }

  /** Moves the cursor and the view to the top. */
  rewind(): void {
    this.dispatch({ selection: { anchor: 0 } })
    this.#view?.scrollDOM.scrollTo(0, 0)
  }

  undo(): void {
    undo({ state: this.#state, dispatch: (transaction) => this.#commit([transaction]) })
  }

  /** Puts the cursor at a place, and brings it on screen. */
  goTo(range: Range): void {
    const { from } = offsets(this.#state.doc, range)
    this.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { yMargin: 60 }) })
    this.#view?.focus()
  }

  /** Scrolls the editor, and never the page around it, until a place is in view. */
  bringIntoView(range: Range, tries = 3): void {
    this.#view?.requestMeasure({
      key: this,
      read(view) {
        const { top, bottom } = view.lineBlockAt(offsets(view.state.doc, range).from)
        const { scrollTop, clientHeight } = view.scrollDOM
        const visible = top >= scrollTop && bottom + view.defaultLineHeight <= scrollTop + clientHeight
        return visible ? undefined : top - clientHeight / 2
      },
      write: (top, view) => {
        if (top === undefined) return
        view.scrollDOM.scrollTop = top
        // The heights of lines that had not been drawn were only estimates.
        if (tries > 1) requestAnimationFrame(() => this.bringIntoView(range, tries - 1))
      },
    })
  }

  #change(changes: ChangeSpec): void {
    this.dispatch({ changes, annotations: isolateHistory.of('full') })
  }

  #commit(transactions: readonly Transaction[]): void {
    this.#state = transactions.at(-1)?.state ?? this.#state
    this.#view?.update(transactions)
    if (transactions.some(overwritesAll)) this.overwrites.value = this.overwrites.peek() + 1
    for (const { changes } of transactions) this.#watch?.(changes)
    if (transactions.some((transaction) => transaction.isUserEvent('select')) && this.#state.selection.main.empty) {
      this.visited.value = { line: this.#state.doc.lineAt(this.#state.selection.main.head).number }
    }
    if (transactions.some((transaction) => transaction.docChanged)) this.text.value = this.#state.doc.toString()
  }
}
