import type { Session } from '../playground/session.ts'
import { Button, Notice } from '../ui/index.ts'

/** Says why there is no answer yet: the engine is on its way, or it failed. */
export function EngineStatus({ session: { evaluation, connection } }: { session: Session }) {
  const failure = evaluation.failure.value
  if (failure) {
    const retry = (
      <Button small onClick={() => evaluation.run()}>
        Retry
      </Button>
    )
    return (
      <Notice severity="error" actions={retry}>
        {failure} Your text is safe.
      </Notice>
    )
  }
  const progress = connection.progress.value
  const downloading = progress && progress.loaded < progress.total
  if (!evaluation.pending.value) return null
  if (evaluation.latest.value && !downloading) return <p class="working">Updating…</p>
  return (
    <label class="loading">
      {downloading && progress.module === 'full'
        ? 'Loading the larger engine, which has CEL, Pod Security and certificates…'
        : evaluation.hasAnswered.value
          ? 'Working…'
          : 'Loading the engine…'}
      <progress {...(downloading && { value: progress.loaded, max: progress.total })} />
    </label>
  )
}
