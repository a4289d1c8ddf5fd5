import { useLayoutEffect, useState } from 'preact/hooks'
import type { TextBuffer } from '../../editor/buffer.ts'
import { Editor, YamlView } from '../../editor/Editor.tsx'
import { type Mark, setMarks } from '../../editor/marks.ts'
import type { Range } from '../../engine/index.ts'
import { SessionMessage } from '../../playground/SessionMessage.tsx'
import { adoptStyles } from '../../ui/adoptStyles.ts'
import { Button, Tabs } from '../../ui/index.ts'
import type { NamedFile, Suite, TestRun } from '../model.ts'
import { Waiting } from '../Page.tsx'
import { Output } from './Output.tsx'
import styles from './suite.css?text'
import { type Marked, type TestAttempt, testFileName } from './useTestAttempt.ts'

adoptStyles(styles)

const startOf = (line: number): Range => ({ source: 'policy', line, column: 1, endLine: line, endColumn: 1 })

function marksOf({ problems, rows }: TestRun): Mark[] {
  const mark = (line: number, verdict: Mark['verdict']) => ({
    at: startOf(line),
    verdict,
    deciding: verdict === 'error' || verdict === 'no',
    tinted: false,
  })
  const errors = problems.filter(({ severity, at }) => severity === 'error' && at.file === testFileName)
  return [
    ...errors.flatMap(({ at }) => (at.line ? [mark(at.line, 'error')] : [])),
    ...rows.map(({ line, result, compared }) => mark(line, result === 'Fail' ? 'no' : compared ? 'yes' : 'not-run')),
  ]
}

/** Marks for an older text are not drawn: the last ones stay, and move with the edits. */
function useGutter(buffer: TextBuffer, marked: Marked | undefined) {
  useLayoutEffect(() => {
    if (marked?.test === buffer.text.peek())
      buffer.dispatch({ effects: setMarks(buffer.state.doc, marksOf(marked.run)) })
  }, [buffer, marked])
}

function GivenFiles({ files }: { files: NamedFile[] }) {
  const [selected, setSelected] = useState(files[0]?.name ?? '')
  const tabs = files.map(({ name }) => ({ id: name, label: name }))
  return (
    <div class="pane test-files">
      <Tabs label="The other files" tabs={tabs} selected={selected} onSelect={setSelected}>
        <YamlView text={files.find(({ name }) => name === selected)?.text ?? ''} label={selected} />
      </Tabs>
    </div>
  )
}

interface FolderProps {
  suite: Suite
  attempt: TestAttempt
  /** Shows the files and nothing of the run, for a prediction. */
  concealed?: boolean
}

/** The test file in an editor, beside the files that it can name and above what the CLI prints. */
export function Folder({ suite, attempt: { session, marking }, concealed = false }: FolderProps) {
  const buffer = session.buffers.policy
  const marked = concealed ? undefined : marking.value
  useGutter(buffer, marked)
  const startOver = () => session.applyScenario(suite.start, 'This is the starting text again.')
  return (
    <div class="live-scenario test-folder">
      <div class="live-editors">
        <GivenFiles files={suite.task.files} />
        <div class="pane">
          <div class="pane-head">
            <span class="pane-title">{testFileName}</span>
            {!concealed && <span class="pane-hint">yours to edit</span>}
          </div>
          <Editor buffer={buffer} label={testFileName} readOnly={concealed} />
        </div>
      </div>
      <SessionMessage session={session} />
      {!concealed && (
        <>
          <section class="test-output stack" aria-label="What the CLI prints">
            {marked ? (
              <Output run={marked.run} onLine={(line) => buffer.goTo(startOf(line))} />
            ) : (
              <Waiting on={marking} />
            )}
          </section>
          <div class="live-foot row">
            <Button small icon="undo" onClick={startOver}>
              Start over
            </Button>
          </div>
        </>
      )}
    </div>
  )
}
