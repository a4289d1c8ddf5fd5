import { useRef, useState } from 'preact/hooks'
import { messageOf } from '../../engine/errors.ts'
import type { Message } from '../../playground/session.ts'
import { Button, Notice } from '../../ui/index.ts'
import { when } from '../../ui/when.ts'
import { spareAnswers } from '../../workspace/sentences.ts'
import { allAttempts, outsideChanges } from '../attempts.ts'
import { streakToMaster } from '../mastery.ts'
import { hasProgress, type Reset } from '../progress.ts'
import { resetProgress, undoReset } from '../reset.ts'
import { progress } from '../tracker.ts'

export function ResetProgress() {
  const [outcome, setOutcome] = useState<Message>()
  const busy = useRef(false)
  const root = useRef<HTMLDivElement>(null)
  void outsideChanges.value
  const hasWork = hasProgress(progress.value) || allAttempts().length > 0
  const lastReset = progress.value.resets?.at(-1)

  async function attempt(failure: string, action: () => Promise<Message | undefined>) {
    if (busy.current) return
    busy.current = true
    setOutcome(
      await action().catch((error): Message => ({ text: `${failure} ${messageOf(error)}`, severity: 'error' })),
    )
    busy.current = false
  }

  async function reset() {
    await resetProgress()
    return undefined
  }

  async function undo(undone: Reset) {
    const spare = await undoReset(undone)
    // The button that had the focus may be gone.
    root.current?.querySelector('button')?.focus()
    return { text: `The reset of ${when.format(undone.at)} is undone. ${spareAnswers(spare)}` }
  }

  const actions = (
    <>
      <Button small aria-disabled={!hasWork} onClick={() => hasWork && attempt('Nothing was reset.', reset)}>
        Reset progress
      </Button>
      {lastReset && (
        <Button small icon="undo" onClick={() => attempt('The reset was not undone in full.', () => undo(lastReset))}>
          Undo the reset
        </Button>
      )}
    </>
  )
  return (
    <div class="reset-progress stack" ref={root}>
      <Notice actions={actions}>
        {streakToMaster} right answers in a row master a topic. Progress and the answers that you typed stay in this
        browser, and Saved can export them.{' '}
        {lastReset && <strong>They were reset on {when.format(lastReset.at)}.</strong>}
      </Notice>
      {outcome && <Notice severity={outcome.severity}>{outcome.text}</Notice>}
    </div>
  )
}
