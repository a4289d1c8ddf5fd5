import { count, Icon, OutcomeBadge, plainText } from '../ui/index.ts'
import type { Session } from './session.ts'

function Verdict({ session: { evaluation, selection } }: { session: Session }) {
  const results = evaluation.readable.value?.report.results ?? []
  const result = results[selection.index.value ?? -1]
  if (evaluation.stale.value) return <span>The text cannot be read as it stands.</span>
  if (!result)
    return (
      <span>
        {results.length > 0 ? count(results.filter(({ secondary }) => !secondary).length, 'result') : 'No answer yet'}
      </span>
    )
  return (
    <>
      <OutcomeBadge outcome={result.outcome} status={result.status} />
      <span>{plainText(result.status === 'fail' ? (result.statusSummary ?? '') : result.summary)}</span>
    </>
  )
}

/** Keeps the outcome in sight on a screen too small for the editors and the answer together. */
export function VerdictBar({ session }: { session: Session }) {
  function goToAnswer() {
    const pane = document.querySelector('.answer-pane')
    pane?.scrollIntoView()
    pane?.querySelector<HTMLElement>('[role=tabpanel]')?.focus({ preventScroll: true })
  }

  return (
    <button type="button" class="verdict-bar" title="Go to the answer" onClick={goToAnswer}>
      <Verdict session={session} />
      <Icon name="chevron" />
    </button>
  )
}
