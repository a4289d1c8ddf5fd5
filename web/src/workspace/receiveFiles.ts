import { route, showPlayground } from '../app/route.ts'
import type { Scenario, Source } from '../engine/index.ts'
import { Session } from '../playground/session.ts'
import { blank, bySource } from '../playground/sources.ts'
import { editorsOnScreen, practiceMessage } from '../practice/onScreen.ts'
import { openFiles } from './openFiles.ts'

type Items = Parameters<typeof openFiles>[1]

/** Opens files in the view that is shown. On a practice page they never join the playground's hidden text. */
export async function receiveFiles(playground: Session, items: Items, into?: Source): Promise<void> {
  if (route.peek().view === 'playground') return openFiles(playground, items, into)

  const shown = editorsOnScreen()
  const editable = shown?.buffers.policy.state.readOnly ? undefined : shown
  const before: Scenario = editable?.scenario.peek() ?? blank
  // A session that nobody sees finds out what the files hold.
  const trial = new Session(playground.connection, before)
  await openFiles(trial, items, into)
  trial.dispose()
  const { scenario, about, edited } = trial.snapshot()
  const message = trial.message.peek()

  if (!about && !edited) {
    practiceMessage.value = message
  } else if (!about && editable) {
    const typed = editable.scenario.peek()
    const joined = bySource((source) =>
      scenario[source] === before[source] ? typed[source] : (scenario[source] ?? ''),
    )
    editable.applyScenario(joined, message?.text)
  } else {
    playground.open(scenario, about)
    playground.message.value = message && { ...message, action: undefined }
    showPlayground()
  }
}
