import { OutcomeBadge, Text } from '../ui/index.ts'
import type { OutcomeName } from '../ui/outcomes.ts'

/** The engine's sentence names the outcome itself, so its badge is only the icon. */
export function Reason({ outcome, summary }: { outcome?: OutcomeName | undefined; summary: string }) {
  return (
    <>
      {outcome && <OutcomeBadge outcome={outcome} size="icon" />} <Text>{summary}</Text>
    </>
  )
}
