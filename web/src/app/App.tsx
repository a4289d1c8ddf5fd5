import { useEffect, useState } from 'preact/hooks'
import type { Scenario } from '../engine/index.ts'
import { Playground } from '../playground/Playground.tsx'
import { SessionMessage } from '../playground/SessionMessage.tsx'
import type { About, Session } from '../playground/session.ts'
import { practiceMessage } from '../practice/onScreen.ts'
import { PlaceholderNotice } from '../share/PlaceholderNotice.tsx'
import { Notice } from '../ui/index.ts'
import { AboutBar } from './AboutBar.tsx'
import { unkept } from './draft.ts'
import { Header } from './Header.tsx'
import { route, showPlayground } from './route.ts'
import { type DialogName, views } from './views.ts'

export function App({ session }: { session: Session }) {
  const [dialog, setDialog] = useState<DialogName>()
  const OpenDialog = dialog && views[dialog]
  const shown = route.value

  useEffect(
    () =>
      route.subscribe(({ view }) => {
        practiceMessage.value = undefined
        // The Back button can hide the playground under an open dialog.
        if (view === 'practice') setDialog((open) => (open === 'Share' ? undefined : open))
      }),
    [],
  )

  function openInPlayground(scenario: Scenario, about?: About) {
    session.open(scenario, about)
    showPlayground()
  }

  return (
    <div class="app">
      <Header onOpen={setDialog} />
      {shown.view === 'practice' ? (
        <main class="practice-view">
          <views.Practice connection={session.connection} path={shown.path} openInPlayground={openInPlayground} />
          <div class="floating">
            <SessionMessage session={{ message: practiceMessage }} />
          </div>
        </main>
      ) : (
        <main class="playground-view">
          <AboutBar session={session} />
          <div class="page-notices">
            <PlaceholderNotice session={session} />
            {unkept.value && (
              <Notice severity="warning">
                The browser’s storage is full or blocked, so your text ends with this tab. Download it from Saved, or
                make room by forgetting the texts that are kept.
              </Notice>
            )}
          </div>
          <Playground session={session} />
        </main>
      )}
      <footer class="footer">
        <span>Not affiliated with Kyverno or the CNCF</span>
        <a href="docs/index.html">Manual</a>
        <a href="notices.html">Licences</a>
      </footer>
      {OpenDialog && <OpenDialog session={session} onClose={() => setDialog(undefined)} />}
    </div>
  )
}
