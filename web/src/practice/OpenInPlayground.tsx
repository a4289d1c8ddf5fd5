import type { Scenario } from '../engine/index.ts'
import { Button, plainText } from '../ui/index.ts'
import { usePractice } from './context.ts'

export function OpenInPlayground({ scenario, title }: { scenario: Scenario; title: string }) {
  const { openInPlayground } = usePractice()
  return (
    <Button small icon="external" onClick={() => openInPlayground(scenario, { title: plainText(title) })}>
      Open in the playground
    </Button>
  )
}
