import type { AdviceProps } from '../../advice/props.ts'
import { useAdvice } from '../../advice/useAdvice.ts'
import type { Session } from '../../playground/session.ts'
import { Button, plainText, Text } from '../../ui/index.ts'
import { Reason } from '../Reason.tsx'

function NearestFlip(props: AdviceProps & { kind: 'flips' | 'statusFlips' }) {
  const { session, scenario, index = 0, kind } = props
  const { value, current } = useAdvice(props, (engine) => engine[kind](scenario, index), [index, kind])
  const flip = value?.[0]
  if (!flip) return null
  const apply = () => current && session.applyScenario(flip.scenario, `Changed. ${plainText(flip.title)}.`)
  return (
    <p class="with-action">
      <span>
        <Text>{`${flip.title}.`}</Text>
      </span>
      <Button small aria-disabled={!current} onClick={apply}>
        Try it
      </Button>
    </p>
  )
}

/** Lets the learner change the scenario and see again, without leaving the verdict. */
export function WhatIf({ session, aboutOutcome }: { session: Session; aboutOutcome: boolean }) {
  const answered = session.evaluation.readable.value
  const index = session.selection.index.value
  const result = answered?.report.results[index ?? -1]
  if (!answered || !result) return null
  const aboutBody = !aboutOutcome && result.outcome === 'applies'
  const summary = (aboutBody && result.statusSummary) || result.summary
  return (
    <div class="what-if stack">
      {session.edited.value && (
        <p>
          <strong>After your change:</strong>{' '}
          <Reason outcome={aboutBody ? undefined : result.outcome} summary={summary} />
        </p>
      )}
      <NearestFlip session={session} {...answered} index={index} kind={aboutBody ? 'statusFlips' : 'flips'} />
    </div>
  )
}
