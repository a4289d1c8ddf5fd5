import '../styles/scenario.css'
import './app.css'
import { render } from 'preact'
import { offerPastedLinks } from '../link/paste.ts'
import { keepOffline } from '../offline/index.ts'
import type { Connection } from '../playground/connection.ts'
import { saveReplacedAnswers } from '../practice/replaced.ts'
import { acceptDrops } from '../workspace/drop.ts'
import { App } from './App.tsx'
import { followAddress } from './address.ts'
import { resume } from './draft.ts'

export async function showPage(connection: Connection): Promise<void> {
  const { session, reloaded } = resume(connection)
  session.evaluation.hasAnswered.subscribe((answered) => answered && keepOffline())
  acceptDrops(session)
  offerPastedLinks(session)
  // Waiting keeps another scenario from flashing by before a link's.
  await followAddress(session, reloaded)
  render(<App session={session} />, document.body)
  void saveReplacedAnswers()
}
