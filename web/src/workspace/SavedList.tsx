import { useRef, useState } from 'preact/hooks'
import type { Message, Session } from '../playground/session.ts'
import { Button } from '../ui/index.ts'
import { when } from '../ui/when.ts'
import { remove, rename, savedOrigin, type Undo } from './actions.ts'
import type { Entry } from './protocol.ts'

interface SavedListProps {
  playground: Session
  /** The editors on screen, if there are any. */
  shown: Session | undefined
  /** Undefined while they are being read. */
  entries: Entry[] | undefined
  attempt: (action: () => Promise<Message | undefined>) => Promise<void>
  onOpen: (name: string) => void
}

/** A deleted scenario keeps its row, and with it the way back, until the dialog closes. */
interface Row extends Entry {
  deleted?: { undo: Undo }
}

const timeOf = ({ saved }: Row) => (saved ? Date.parse(saved) : 0)
const versionOf = ({ name, revision }: Row) => `${revision} ${name}`

export function SavedList({ playground, shown, entries, attempt, onOpen }: SavedListProps) {
  const sessions = [...new Set([playground, shown ?? playground])]
  const [deleted, setDeleted] = useState<Row[]>([])
  const [renaming, setRenaming] = useState<string>()
  /** The row whose Rename button takes the focus that the form had. */
  const [renamed, setRenamed] = useState<string>()
  /** The rows that are being deleted or put back. */
  const busy = useRef(new Set<string>()).current
  if (!entries)
    return (
      <p class="saved-empty muted" aria-busy="true">
        Reading what is saved…
      </p>
    )
  const rows = [...new Map([...entries, ...deleted].map((row): [string, Row] => [versionOf(row), row])).values()]
  rows.sort((a, b) => timeOf(b) - timeOf(a) || a.name.localeCompare(b.name))
  if (rows.length === 0) return <p class="saved-empty muted">Nothing is saved yet.</p>

  // A save must not rebuild its row, which may hold the focus or a half-typed name.
  const keyOf = (row: Row) => `${rows.filter(({ name }) => name === row.name).indexOf(row)} ${row.name}`

  function caption(row: Row) {
    const isOpen = !row.deleted && shown && savedOrigin(shown)?.name === row.name
    const state = shown?.edited.value ? 'open, with unsaved changes' : 'open'
    return [row.saved && when.format(timeOf(row)), isOpen && state].filter(Boolean).join(' · ')
  }

  async function strikeOut(row: Row) {
    if (row.unreadable && !confirm(`${row.unreadable} Delete it? This cannot be undone.`)) return undefined
    const undo = await remove(sessions, row.name)
    if (undo) setDeleted((before) => [...before, { ...row, deleted: { undo } }])
    return { text: `Deleted “${row.name}”.` }
  }

  async function restore(row: Row, undo: Undo) {
    const name = await undo()
    setDeleted((before) => before.filter((other) => other !== row))
    return { text: `“${name}” is back.` }
  }

  /** The second click of a double click would repeat the first, or else take it back. */
  async function deleteOrUndo(row: Row, { detail: clicks }: MouseEvent) {
    const version = versionOf(row)
    if (clicks > 1 || busy.has(version)) return
    busy.add(version)
    await attempt(() => (row.deleted ? restore(row, row.deleted.undo) : strikeOut(row)))
    busy.delete(version)
  }

  function finishRenaming(name: string): undefined {
    setRenaming(undefined)
    setRenamed(name)
  }

  function takeFocus(button: HTMLElement | null) {
    button?.querySelector('button')?.focus()
    if (button) setRenamed(undefined)
  }

  return (
    <ul class="plain-list saved-list" aria-label="Saved scenarios">
      {rows.map((row) => (
        <li key={keyOf(row)} class={row.deleted && 'deleted'}>
          {renaming === row.name && !row.deleted ? (
            <RenameForm
              name={row.name}
              onRename={(to) => attempt(() => rename(sessions, row.name, to).then(finishRenaming))}
              onCancel={() => finishRenaming(row.name)}
            />
          ) : (
            <>
              <button
                type="button"
                class="saved-open"
                disabled={Boolean(row.deleted || row.unreadable)}
                onClick={() => onOpen(row.name)}
              >
                <strong>{row.name}</strong> <span>{row.unreadable ?? caption(row)}</span>
              </button>
              <span hidden={Boolean(row.deleted)} ref={renamed === row.name ? takeFocus : null}>
                <Button small variant="quiet" aria-label={`Rename ${row.name}`} onClick={() => setRenaming(row.name)}>
                  Rename
                </Button>
              </span>
              <Button
                small
                variant={row.deleted ? 'normal' : 'quiet'}
                aria-label={row.deleted ? `Undo deleting ${row.name}` : `Delete ${row.name}`}
                onClick={(event) => deleteOrUndo(row, event)}
              >
                {row.deleted ? 'Undo' : 'Delete'}
              </Button>
            </>
          )}
        </li>
      ))}
    </ul>
  )
}

interface RenameFormProps {
  name: string
  onRename: (to: string) => void
  onCancel: () => void
}

const selectAll = (input: HTMLInputElement | null) => {
  input?.focus()
  input?.select()
}

function RenameForm({ name, onRename, onCancel }: RenameFormProps) {
  const [typed, setTyped] = useState(name)

  function submit(event: Event) {
    event.preventDefault()
    onRename(typed)
  }

  function cancelOnEscape(event: KeyboardEvent) {
    if (event.key !== 'Escape') return
    // Otherwise the dialog would close too.
    event.preventDefault()
    onCancel()
  }

  return (
    <form onSubmit={submit} onKeyDown={cancelOnEscape}>
      <input
        ref={selectAll}
        class="field"
        aria-label="New name"
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <Button small type="submit">
        Rename
      </Button>
      <Button small variant="quiet" onClick={onCancel}>
        Cancel
      </Button>
    </form>
  )
}
