import { useState } from 'preact/hooks'
import type { Admission, Result } from '../engine/index.ts'
import { Icon, Text } from '../ui/index.ts'
import { kubectlOutput } from './way/kubectl.ts'

interface RecordedProps {
  recorded: string
  result: Result
  admission: Admission
}

/** A violation that neither blocks nor warns shows only in a report. */
function printedFor({ result, admission }: RecordedProps): { title: string; text: string | undefined } {
  const blocks = admission.decision === 'denied' && admission.decidedBy?.includes(result.ruleIndex)
  const policyName = result.policy.slice(result.policy.indexOf('/') + 1)
  const goesWrong = [result.outcome, result.status].some((word) => word === 'fail' || word === 'error')
  const warns = goesWrong && admission.warnings?.some((warning) => warning.includes(policyName))
  if (blocks || warns) return { title: 'What kubectl prints', text: kubectlOutput(admission) }
  return { title: 'The rule’s message', text: result.message }
}

/** What a cluster would show of a result: its record, and one click away its words. */
export function Recorded(props: RecordedProps) {
  const [open, setOpen] = useState(false)
  const { title, text } = printedFor(props)
  return (
    <div class="recorded">
      <p>
        <Text>{props.recorded}</Text>{' '}
        {text && (
          <button type="button" class="disclosure-summary" aria-expanded={open} onClick={() => setOpen(!open)}>
            <Icon name="chevron" />
            {title}
          </button>
        )}
      </p>
      {text && open && <pre class="printed">{text}</pre>}
    </div>
  )
}
