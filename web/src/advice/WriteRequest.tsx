import { useState } from 'preact/hooks'
import { messageOf } from '../engine/errors.ts'
import type { Example } from '../engine/index.ts'
import { Button } from '../ui/index.ts'
import { Failure } from './Failure.tsx'
import type { AdviceProps } from './props.ts'
import { RulePicker } from './RulePicker.tsx'
import { loadRequest, writtenRules } from './rules.ts'

function messageFor({ outcome }: Example): string {
  if (outcome === 'applies') return 'Wrote a request that the rule selects.'
  if (outcome === 'unknown') return 'Wrote a request, but whether the rule selects it cannot be told from here.'
  if (outcome === 'invalid-policy') return 'Wrote a request, but the policy would not install, so it selects nothing.'
  return 'No request that the rule selects was found. Wrote the one that gets furthest.'
}

async function writeRequest(props: AdviceProps, rule: number): Promise<void> {
  const engine = await props.session.connection.engine()
  const nearest = await engine.call('nearestRequest', { rule }, props.scenario)
  await loadRequest(props, { index: -1, request: nearest.request }, messageFor(nearest))
}

/** For a policy that has no request yet. */
export function WriteRequest(props: AdviceProps) {
  const [picked, setPicked] = useState<number>()
  const [error, setError] = useState<string>()
  const rules = writtenRules(props.report)
  const rule = rules.find((index) => index === picked) ?? rules[0]
  if (rule === undefined) return null
  const write = () => writeRequest(props, rule).catch((failure: unknown) => setError(messageOf(failure)))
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
