import type { Session } from '../playground/session.ts'
import { lazy } from '../ui/index.ts'
import { Announcer } from './Announcer.tsx'
import { advice } from './advice.ts'
import { Cards } from './Cards.tsx'
import { EngineStatus } from './EngineStatus.tsx'
import { PlaceLink } from './PlaceLink.tsx'
import { needsGrid } from './ruleGroups.ts'
import type { ReportProps } from './view.ts'

const Grid = lazy(async () => (await import('./Grid.tsx')).Grid)

function Invitation({ view: { session, scenario, readOnly }, report }: ReportProps) {
  const needsRequest = report.rules.length > 0
  const refused = report.problems.some(({ severity }) => severity === 'error')
  return (
    <div class="invitation stack">
      <p class="result-summary">
        {needsRequest ? 'Which request should this be asked about?' : 'There is no rule to ask about yet.'}
      </p>
      <p class="muted">
        {needsRequest
          ? 'Paste a manifest or an AdmissionReview under Request.'
          : 'Paste a Kyverno policy under Policy. One rule or a bare match block will do.'}
        {refused && ' The listed problems say what could not be used.'}
      </p>
      {needsRequest && !readOnly && (
        <advice.WriteRequest session={session} scenario={scenario} report={report} index={undefined} />
      )}
    </div>
  )
}

function Results(props: ReportProps) {
  if (props.report.results.length === 0) return <Invitation {...props} />
  return needsGrid(props.report) ? <Grid {...props} /> : <Cards {...props} />
}

/** Says that what follows is about an earlier text. */
export function StaleNotice({ session }: { session: Session }) {
  const { latest, readable, stale } = session.evaluation
  if (!stale.value || !latest.value) return null
  const { scenario, report } = latest.value
  const unreadable = report.unreadable ?? []
  const cause = report.problems.find(({ severity, source }) => severity === 'error' && unreadable.includes(source))
  return (
    <p class="stale-notice">
      {readable.value?.report.results.length ? <strong>Out of date. </strong> : <strong>No answer yet. </strong>}
      The {unreadable.join(' and the ')} cannot be read as it stands.{' '}
      <PlaceLink view={{ session, scenario }} at={cause} />
    </p>
  )
}

/** The results of a session, or the reason why there are none. */
export function Answer({ session, readOnly }: { session: Session; readOnly?: boolean | undefined }) {
  const { latest, readable, stale, failure } = session.evaluation
  const answered = readable.value
  const outdated = stale.value || failure.value !== undefined
  const showsResults = answered && !(outdated && answered.report.results.length === 0)
  return (
    <div class="answer">
      <EngineStatus session={session} />
      <StaleNotice session={session} />
      {showsResults && (
        <div class={outdated ? 'results stale' : 'results'}>
          <Results view={{ session, scenario: answered.scenario, readOnly }} report={answered.report} />
        </div>
      )}
      <Announcer report={latest.value?.report} />
    </div>
  )
}
