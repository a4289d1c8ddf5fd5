import { useState } from 'preact/hooks'
import { messageOf } from '../engine/errors.ts'
import { Button } from '../ui/index.ts'
import { Failure } from './Failure.tsx'
import type { AdviceProps } from './props.ts'
import { RulePicker } from './RulePicker.tsx'
import { loadRequest, writtenRules } from './rules.ts'

/** For a policy that has no request yet. */
export function WriteRequest(props: AdviceProps) {
  const [picked, setPicked] = useState<number>()
  const [error, setError] = useState<string>()
  const rules = writtenRules(props.report)
  const rule = rules.find((index) => index === picked) ?? rules[0]
  if (rule === undefined) return null
  const write = () =>
    loadRequest(props, 'Wrote a request for the rule.', (engine) =>
      engine.call('writeRequest', { rule }, props.scenario),
    ).catch((failure: unknown) => setError(messageOf(failure)))
  if (error) return <Failure what="A request" error={error} retry={() => setError(undefined)} />
  return (
    <div class="row">
      {rules.length > 1 && <RulePicker label="Rule" report={props.report} value={rule} onPick={setPicked} />}
      <Button variant="primary" onClick={write}>
        Write a request that it selects
      </Button>
    </div>
  )
}
