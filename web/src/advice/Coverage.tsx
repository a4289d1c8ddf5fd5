import { useState } from 'preact/hooks'
import { groupResults, ruleGroups } from '../answer/ruleGroups.ts'
import { messageOf } from '../engine/errors.ts'
import type { Example } from '../engine/index.ts'
import { adoptStyles } from '../ui/adoptStyles.ts'
import { CopyButton, count, Notice, plainText, Text } from '../ui/index.ts'
import { Comparison } from './Comparison.tsx'
import styles from './coverage.css?text'
import { Failure } from './Failure.tsx'
import { Gaps, Holes, Undecided } from './Holes.tsx'
import type { AdviceProps } from './props.ts'
import { Reach } from './Reach.tsx'
import { RulePicker } from './RulePicker.tsx'
import { review } from './review.ts'
import { loadRequest, writtenRules } from './rules.ts'
import { useAdvice } from './useAdvice.ts'

adoptStyles(styles)

function RuleCoverage({ rule, request, ...props }: AdviceProps & { rule: number; request: number }) {
  const { session, scenario } = props
  const advice = useAdvice(
    props,
    async (engine) => ({ drawn: await engine.call('coverage', { rule, request }, scenario), scenario }),
    [rule, request],
    'background',
  )
  if (advice.error) return <Failure what="The map" error={advice.error} retry={advice.retry} />
  if (!advice.value) return <p class="loading">Evaluating the rule for many requests…</p>
  const { drawn } = advice.value

  function onTry(example: Example) {
    if (advice.pending) return
    session.selection.holdRequest()
    loadRequest(props, { index: request, request: example.request }, `Loaded ${plainText(example.title)}.`).catch(
      (error: unknown) => {
        session.message.value = { text: `That request could not be written: ${messageOf(error)}`, severity: 'error' }
      },
    )
  }

  const mayApply = drawn.rows.some(({ cells }) =>
    cells.some(({ example }) => example.outcome === 'applies' || example.outcome === 'unknown'),
  )
  const parts = { drawn, view: { session, scenario: advice.value.scenario }, onTry }
  return (
    <div class="coverage stack" aria-busy={advice.pending}>
      <p>
        <Text>{drawn.sentence}</Text>
      </p>
      {!mayApply && <Notice severity="warning">No request was found that the rule applies to.</Notice>}
      <div class="coverage-head row">
        <h2>What gets past it</h2>
        <CopyButton small variant="quiet" text={() => review(props, { rule, request })}>
          Copy for a review
        </CopyButton>
      </div>
      <Holes {...parts} />
      <Undecided {...parts} />
      <Gaps {...parts} />
      <Reach {...parts} />
      <p class="coverage-note muted">
        From {count(drawn.evaluations, 'evaluated request')}. The list is about admission requests that never get to the
        rule’s body. What the body lets through is not in it.
      </p>
    </div>
  )
}

/** Where the selected rule holds, and what gets past it. */
export function Coverage(props: AdviceProps) {
  const { session, report, index } = props
  const [picked, setPicked] = useState<number>()
  const [compared, setCompared] = useState<number>()
  const rules = writtenRules(report)
  const result = report.results[index ?? -1]
  const rule = report.rules[result?.ruleIndex ?? -1]?.origin ?? rules.find((one) => one === picked) ?? rules[0]
  if (rule === undefined) return <p class="muted">There is no rule to map yet. Paste a policy under Policy.</p>
  const other = rules.find((one) => one === compared && one !== rule)
  const request = session.selection.request.value

  function pick(origin = 0) {
    setPicked(origin)
    session.selection.select(groupResults(report, ruleGroups(report).get(origin) ?? [], request)[0])
  }

  return (
    <>
      {rules.length > 1 && (
        <div class="row">
          <RulePicker label="Rule" report={report} value={rule} onPick={pick} />
          <RulePicker label="Compare with" report={report} value={other} besides={rule} onPick={setCompared} />
        </div>
      )}
      {other === undefined ? (
        <RuleCoverage {...props} rule={rule} request={request} />
      ) : (
        <Comparison key={`${rule} ${other}`} {...props} old={rule} now={other} request={request} />
      )}
    </>
  )
}
