import type { Fix, Note } from '../engine/index.ts'
import { Button, Icon, type IconName, Text } from '../ui/index.ts'
import { PlaceLink } from './PlaceLink.tsx'
import { Snippet } from './Snippet.tsx'
import type { AnswerView } from './view.ts'

/** Buttons for the end of a sentence. */
export function Fixes({ view, fixes = [] }: { view: AnswerView; fixes: readonly Fix[] | undefined }) {
  if (view.readOnly) return null
  return (
    <>
      {fixes.map((fix) => (
        <Button key={fix.title} class="fix" small onClick={() => view.session.applyFix(fix, view.scenario)}>
          <span>
            <Text>{fix.title}</Text>
          </span>
        </Button>
      ))}
    </>
  )
}

interface NotesProps {
  view: AnswerView
  notes: readonly Note[] | undefined
  icon: IconName
  /** A word that leads each note. */
  lead?: string
}

export function Notes({ view, notes = [], icon, lead }: NotesProps) {
  return (
    <>
      {notes.map((note, position) => (
        <div key={position} class="note">
          <Icon name={icon} />
          <div class="stack">
            <p>
              {lead && <strong>{lead} </strong>}
              <Text>{note.text}</Text> <PlaceLink view={view} at={note.at} /> <Fixes view={view} fixes={note.fixes} />
            </p>
            {note.snippet && <Snippet view={view} text={note.snippet} />}
            {note.command && <Snippet view={view} text={note.command} />}
          </div>
        </div>
      ))}
    </>
  )
}
