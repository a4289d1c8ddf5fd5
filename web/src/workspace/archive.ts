// The whole workspace as one file: scenarios, practice progress and the answers that the learner typed.
import type { Message } from '../playground/session.ts'
import { adoptAttempts, allAttempts } from '../practice/attempts.ts'
import { mergeProgress, noProgress } from '../practice/progress.ts'
import type { Call } from './connection.ts'
import { download } from './download.ts'
import { type ImportOutcome, listContents } from './sentences.ts'
import { exportWorkspace, storedProgress } from './store.ts'

const differs = (progress: unknown, other: unknown) =>
  JSON.stringify(progress ?? noProgress) !== JSON.stringify(other ?? noProgress)

export async function exportAll(): Promise<Message> {
  const { archive, leftOut } = await exportWorkspace()
  const attempts = allAttempts()
  const whole = { ...archive, ...(attempts.length > 0 && { attempts }) }
  const day = new Date().toISOString().slice(0, 10)
  download(`whymatch-workspace-${day}.json`, 'application/json', `${JSON.stringify(whole, null, 2)}\n`)
  const contents = listContents({
    scenarios: archive.scenarios.length,
    attempts: attempts.length,
    progress: differs(archive.progress, noProgress),
  })
  const text = `Exported ${contents || 'an empty workspace'}.`
  return leftOut.length === 0 ? { text } : { text: `${text} Left out: ${leftOut.join(' ')}`, severity: 'warning' }
}

/** Checks all of the file before it writes anything, and only ever adds. */
export async function importText(call: Call, text: string, onWrite: () => void): Promise<ImportOutcome> {
  const archive = await call('parseArchive', text)
  const here = archive.progress == null ? undefined : await storedProgress(call)
  const merged = archive.progress == null ? undefined : mergeProgress(here, archive.progress)
  onWrite()
  const imported = await call('import', archive.scenarios)
  const { placed, spare } = adoptAttempts(archive.attempts ?? [])
  const saved = await call('import', spare)
  if (merged) await call('setProgress', merged)
  return { ...imported, placed, spare: saved.added, progress: differs(merged, here) }
}
