import { useState } from 'preact/hooks'
import type { Report, Result, StageName, Trace } from '../engine/index.ts'
import { OutcomeBadge, outcomes, statuses, Text } from '../ui/index.ts'
import { advice } from './advice.ts'
import { Findings } from './Findings.tsx'
import { findingsOf, statusReason } from './findings.ts'
import { Notes } from './Notes.tsx'
import { Checks, Written } from './onDemand.ts'
import { PlaceLink } from './PlaceLink.tsx'
import { Recorded } from './Recorded.tsx'
import { Remarks } from './Remarks.tsx'
import { requestTitle } from './requestTitle.ts'
import { StageStrip } from './StageStrip.tsx'
import type { AnswerView, ReportProps } from './view.ts'

export interface ResultProps extends ReportProps {
  index: number
}

/** The public attributes of the one element that stands for a result. */
export function resultAttributes({ rule, outcome, status }: Result) {
  return { 'data-rule': rule, 'data-outcome': outcome, 'data-status': status }
}

/** In a large report only the selected result has a trace, which may be a keystroke behind. */
function traceOf(view: AnswerView, result: Result): { trace: Trace | undefined; view: AnswerView } {
  const explained = result.trace ? undefined : view.session.selection.explained.value
  const other = explained?.result
  if (
    explained &&
    other?.request === result.request &&
    other.ruleIndex === result.ruleIndex &&
    other.outcome === result.outcome &&
    other.status === result.status
  ) {
    return { trace: other.trace, view: { ...view, scenario: explained.scenario } }
  }
  return { trace: result.trace, view }
}

interface HeadingProps {
  report: Report
  result: Result
  large: boolean
  namesRequest: boolean
}

function Heading({ report, result, large, namesRequest }: HeadingProps) {
  const generated = report.rules[result.ruleIndex]?.origin !== result.ruleIndex
  return (
    <>
      <OutcomeBadge outcome={result.outcome} status={result.status} size={large ? 'large' : 'normal'} />
      <span class="result-name">
        {result.rule && <span class="muted">{result.policy} / </span>}
        <strong>{result.rule || result.policy}</strong> {generated && <span class="tag">autogen</span>}
        {namesRequest && <span class="result-request">{requestTitle(report, result.request)}</span>}
      </span>
    </>
  )
}

function WouldBe({ trace: { wouldBe, wouldBeSummary = '' } }: { trace: Trace }) {
  if (!wouldBe) return null
  return (
    <div class="would-be stack">
      <p class="row">
        <strong>If the policy did install:</strong> <OutcomeBadge outcome={wouldBe} />
      </p>
      <p>
        <Text>{wouldBeSummary}</Text>
      </p>
    </div>
  )
}

/** One result. `explains` is for a card that opens from an element that already stands for it. */
export function ResultCard({ report, index, explains, ...props }: ResultProps & { explains?: boolean }) {
  const [stage, setStage] = useState<StageName>()
  const { session, scenario, readOnly } = props.view
  const result = report.results[index]
  if (!result) return null
  const { trace, view } = traceOf(props.view, result)
  const { request, ruleIndex } = result
  const admission = report.admissions[request] ?? {}
  const advised = { session, scenario, report, index }
  const selected = session.selection.index.value === index
  const findings = selected ? findingsOf({ ...result, trace }) : []
  const reason = statusReason(result, findings)
  const select = () => session.selection.select(index)

  function showStage(name: StageName | undefined) {
    select()
    setStage(name)
  }

  return (
    <div
      class={`result stack ${selected ? 'result-selected' : ''}`}
      data-tone={outcomes[result.outcome].tone}
      {...(!explains && resultAttributes(result))}
    >
      <div class="verdict stack">
        <button type="button" class="result-head" aria-current={selected} onClick={select}>
          <Heading report={report} result={result} large={selected} namesRequest={explains === true} />
        </button>
        {trace && (
          <StageStrip
            stages={trace.stages}
            status={result.status}
            ruleType={report.rules[ruleIndex]?.type}
            shown={stage}
            onShow={showStage}
          />
        )}
        <p class="result-summary">
          <Text>{result.summary}</Text> <PlaceLink view={props.view} at={result.at} />
        </p>
        {reason && (
          <p class="result-summary status-summary" data-tone={result.status && statuses[result.status].tone}>
            <Text>{reason}</Text> {findings.length < 2 && <PlaceLink view={props.view} at={result.statusAt} />}
          </p>
        )}
        {trace && selected && (
          <>
            <Findings view={view} findings={findings} />
            <Recorded recorded={trace.recorded} result={result} admission={admission} />
          </>
        )}
      </div>
      {trace && stage && <Checks view={view} stages={trace.stages.filter(({ name }) => name === stage)} />}
      {selected && result.status && !readOnly && <advice.StatusFlips {...advised} />}
      {selected && admission.afterwards?.some(({ by }) => by.ruleIndex === ruleIndex) && (
        <Written view={props.view} report={report} request={request} admission={admission} ruleIndex={ruleIndex} />
      )}
      {trace && <WouldBe trace={trace} />}
      {trace?.assumptions && (
        <div class="assumptions stack">
          <Notes view={view} notes={trace.assumptions} icon="question" lead="Assumed." />
        </div>
      )}
      {trace && selected && <Remarks view={view} trace={trace} advised={advised} fails={result.status === 'fail'} />}
    </div>
  )
}
