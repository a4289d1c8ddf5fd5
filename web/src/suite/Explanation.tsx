import { useState } from 'preact/hooks'
import { Findings } from '../answer/Findings.tsx'
import { findingsOf, statusReason } from '../answer/findings.ts'
import { Checks } from '../answer/onDemand.ts'
import { PlaceLink } from '../answer/PlaceLink.tsx'
import { StageStrip } from '../answer/StageStrip.tsx'
import type { AnswerView } from '../answer/view.ts'
import type { StageName, SuitesQuestion } from '../engine/index.ts'
import { Notice, OutcomeBadge, outcomes, Text, useAsync } from '../ui/index.ts'

/** The result behind an expectation, with its stages. The Answer tab has only a cluster's, and for one operation. */
export function Explanation({ view: asked, ...question }: SuitesQuestion & { view: AnswerView }) {
  const [stage, setStage] = useState<StageName>()
  const { value, error } = useAsync(async () => {
    const engine = await asked.session.connection.engine()
    return { view: asked, result: await engine.call('explainExpectation', question, asked.scenario) }
  }, [asked.scenario, ...Object.values(question)])
  if (error) return <Notice severity="error">{error}</Notice>
  if (!value) return null
  const { view, result } = value
  const stages = result.trace?.stages ?? []
  const rules = view.session.evaluation.readable.value?.report.rules
  const ruleType = rules?.find(({ policy, rule }) => policy === result.policy && rule === result.rule)?.type
  const findings = findingsOf(result)
  const reason = statusReason(result, findings)
  return (
    <div class="expectation-result stack" data-tone={outcomes[result.outcome].tone}>
      <p class="row">
        <span class="eyebrow">{question.inCluster ? 'In a cluster' : 'In Kyverno’s CLI'}</span>
        <OutcomeBadge outcome={result.outcome} status={result.status} />
      </p>
      <StageStrip stages={stages} status={result.status} ruleType={ruleType} shown={stage} onShow={setStage} />
      <p>
        <Text>{result.summary}</Text> <PlaceLink view={view} at={result.at} />
      </p>
      {reason && (
        <p>
          <Text>{reason}</Text> {findings.length < 2 && <PlaceLink view={view} at={result.statusAt} />}
        </p>
      )}
      <Findings view={view} findings={findings} />
      {stage && <Checks view={view} stages={stages.filter(({ name }) => name === stage)} />}
    </div>
  )
}
