import { OutcomeBadge, Text } from '../ui/index.ts'
import type { OutcomeName } from '../ui/outcomes.ts'
import type { Mark } from './model.ts'

/** The engine's sentence names the outcome itself, so its badge is only the icon. */
export function Reason({ outcome, summary }: { outcome?: OutcomeName | undefined; summary: string }) {
  return (
    <>
      {outcome && <OutcomeBadge outcome={outcome} size="icon" />} <Text>{summary}</Text>
    </>
  )
}

/** A mark's reason may be about the body or the decision, which an outcome's icon does not stand for. */
export function MarkReason({ mark: { result, reason = '' } }: { mark: Mark }) {
  return <Reason outcome={reason === result?.summary ? result.outcome : undefined} summary={reason} />
}
