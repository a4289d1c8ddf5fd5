import type { Admission } from '../../engine/index.ts'
import { Text } from '../../ui/index.ts'
import { kubectlOutput } from './kubectl.ts'

/** The reason for a decision, and what its requester gets to see. */
export function Decision({ admission }: { admission: Admission }) {
  if (!admission.summary) return null
  const output = kubectlOutput(admission)
  return (
    <div class="way-panel way-reason stack">
      <p>
        <Text>{admission.summary}</Text>
      </p>
      {output && (
        <>
          <p class="eyebrow">What kubectl prints</p>
          <pre class="printed">{output}</pre>
        </>
      )}
    </div>
  )
}
