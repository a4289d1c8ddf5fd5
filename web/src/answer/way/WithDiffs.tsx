import type { VNode } from 'preact'
import { Failure } from '../../advice/Failure.tsx'
import { useAdvice } from '../../advice/useAdvice.ts'
import type { Admission } from '../../engine/index.ts'
import type { AnswerView } from '../view.ts'
import { lacksDiffs } from './lacksDiffs.ts'
import type { WayProps } from './props.ts'

interface WithDiffsProps extends WayProps {
  children: (admission: Admission, view: AnswerView) => VNode
}

function Fetched({ view, request, children }: WithDiffsProps) {
  const { session, scenario } = view
  const { value, error, retry } = useAdvice(
    { session, scenario },
    async (engine) => ({ scenario, admission: await engine.call('admission', { index: request }, scenario) }),
    [request],
  )
  if (error) return <Failure what="The diff" error={error} retry={retry} />
  return value ? children(value.admission, { ...view, scenario: value.scenario }) : null
}

/** A large report comes without diffs, so those of one request are asked for when they are wanted. */
export function WithDiffs(props: WithDiffsProps) {
  return lacksDiffs(props.admission) ? <Fetched {...props} /> : props.children(props.admission, props.view)
}
