import { useEffect, useRef, useState } from 'preact/hooks'
import { route, showPlayground } from '../app/route.ts'
import type { DialogProps } from '../app/viewProps.ts'
import { messageOf } from '../engine/errors.ts'
import { OfflineSection } from '../offline/OfflineSection.tsx'
import type { Message, Session } from '../playground/session.ts'
import { editorsOnScreen, practiceMessage } from '../practice/onScreen.ts'
import { adoptStyles } from '../ui/adoptStyles.ts'
import { Button, Dialog, Notice, useAsync } from '../ui/index.ts'
import { importAll, open, save, savedOrigin } from './actions.ts'
import { exportAll } from './archive.ts'
import { downloadScenario, suggestedName } from './download.ts'
import { FileButton } from './FileButton.tsx'
import { receiveFiles } from './receiveFiles.ts'
import { SavedList } from './SavedList.tsx'
import styles from './saved.css?text'
import { listScenarios, onWorkspaceChange } from './store.ts'

adoptStyles(styles)

export function SavedDialog({ session: playground, onClose }: DialogProps) {
  const foot = useRef<HTMLDivElement>(null)
  const [typedName, setTypedName] = useState<string>()
  const [message, setMessage] = useState<Message>()
  const [changes, setChanges] = useState(0)
  const entries = useAsync(listScenarios, [changes])
  useEffect(() => onWorkspaceChange(() => setChanges((before) => before + 1)), [])
  const isPractice = route.value.view === 'practice'
  const shown = isPractice ? editorsOnScreen() : playground
  const name = typedName ?? (shown ? (savedOrigin(shown)?.name ?? suggestedName(shown)) : '')

  async function attempt(action: () => Promise<Message | undefined>) {
    setMessage(undefined)
    const outcome = await action().catch((error): Message => ({ text: messageOf(error), severity: 'error' }))
    setMessage(outcome)
    // The dialog may have been closed meanwhile, and a failure must be seen.
    const pageMessage = isPractice ? practiceMessage : playground.message
    if (outcome?.severity && !foot.current) pageMessage.value = outcome
  }

  function leave(): undefined {
    onClose()
    showPlayground()
  }

  function submit(event: Event, session: Session) {
    event.preventDefault()
    void attempt(async () => {
      const saved = await save(session, name)
      setTypedName((typed) => (typed === name ? undefined : typed))
      return saved
    })
  }

  return (
    <Dialog title="Saved" onClose={onClose}>
      {shown && (
        <form class="saved-form" onSubmit={(event) => submit(event, shown)}>
          <label>
            <span class="eyebrow">Save the editors as</span>
            <input
              class="field"
              autofocus
              autocomplete="off"
              value={name}
              onInput={(event) => setTypedName(event.currentTarget.value)}
            />
          </label>
          <Button type="submit" variant="primary">
            Save
          </Button>
        </form>
      )}
      {entries.error ? (
        <Notice
          severity="error"
          actions={
            <Button small onClick={entries.retry}>
              Retry
            </Button>
          }
        >
          {entries.error}
        </Notice>
      ) : (
        <SavedList
          playground={playground}
          shown={shown}
          entries={entries.value}
          attempt={attempt}
          onOpen={(chosen) => attempt(() => open(playground, chosen).then(leave))}
        />
      )}
      {/* Under the list, so that no row moves from under the pointer. */}
      {message && message.text !== entries.error && <Notice severity={message.severity}>{message.text}</Notice>}
      <div class="saved-foot" ref={foot}>
        <section>
          <h3 class="eyebrow">One scenario, as YAML</h3>
          <div class="row">
            <FileButton
              icon="folder"
              accept=".yaml,.yml,.json,.txt"
              multiple
              onFiles={(files) => receiveFiles(playground, files).then(onClose)}
            >
              Open files
            </FileButton>
            <FileButton icon="folder" folder onFiles={(files) => receiveFiles(playground, files).then(onClose)}>
              Open a folder
            </FileButton>
            {shown && (
              <Button small icon="download" onClick={() => downloadScenario(name, shown.scenario.peek())}>
                Download
              </Button>
            )}
          </div>
          <p class="muted">You can also drop YAML files, or a folder of Kyverno tests, on the page.</p>
        </section>
        <section>
          <h3 class="eyebrow">All of it, with your practice</h3>
          <div class="row">
            <FileButton icon="folder" accept=".json" onFiles={([file]) => attempt(() => importAll(file))}>
              Import
            </FileButton>
            <Button small icon="download" onClick={() => attempt(exportAll)}>
              Export
            </Button>
          </div>
          <p class="muted">Nothing leaves this browser unless you export it.</p>
        </section>
        <OfflineSection />
      </div>
    </Dialog>
  )
}
