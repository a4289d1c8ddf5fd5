import { useState } from 'preact/hooks'
import type { Note } from '../../engine/index.ts'
import { Icon } from '../../ui/index.ts'
import { Notes } from '../Notes.tsx'
import { Stops, Written } from '../onDemand.ts'
import { requestTitle } from '../requestTitle.ts'
import type { ReportProps } from '../view.ts'
import { Decision } from './Decision.tsx'
import { decidersOf } from './deciders.ts'
import type { WayProps } from './props.ts'
import { WayLine, type WayPart } from './WayLine.tsx'

interface RequestWayProps extends ReportProps {
  request: number
  /** For a way that opens from an element that already stands for its decision. */
  explains?: boolean
  /** The result that is drawn right under it, as an index in `report.results`. */
  followedBy?: number | undefined
}

/** The result that denies a request may be off the screen, so its reason is repeated. */
function reasonToDeny({ report, request, admission }: WayProps, followedBy: number | undefined): Note[] {
  const denying = admission.decision === 'denied' ? decidersOf(report, request, admission) : []
  const result = report.results[denying[0]?.result ?? -1]
  if (!result || denying.some((decider) => decider.result === followedBy)) return []
  return [{ code: 'denied', text: result.statusSummary ?? result.summary, at: result.statusAt ?? result.at }]
}

/** A request, what changes its object, the decision on it, and what is written afterwards. */
export function RequestWay({ view, report, request, explains = false, followedBy }: RequestWayProps) {
  const [shown, setShown] = useState<WayPart | 'all' | undefined>(explains ? 'decision' : undefined)
  const admission = report.admissions[request]
  if (!admission) return null
  const toggle = (part: WayPart | 'all') => setShown(part === shown ? undefined : part)
  const props = { view, report, request, admission }
  const hasStops = admission.way !== undefined
  const hasWritten = admission.afterwards !== undefined
  const hasLine = hasStops || hasWritten || admission.decision !== undefined
  const shows = (part: WayPart) => shown === 'all' || shown === part
  const shownStop = typeof shown === 'number' ? shown : undefined
  return (
    <div class="way stack">
      <div class="way-head">
        <span class="way-request">{requestTitle(report, request)}</span>
        {hasLine && (
          <button
            type="button"
            class="disclosure-summary"
            aria-expanded={shown === 'all'}
            onClick={() => toggle('all')}
          >
            <Icon name="chevron" />
            {hasStops || hasWritten ? 'Diff and details' : 'Details'}
          </button>
        )}
      </div>
      {hasLine && <WayLine {...props} explains={explains} shown={shown} onToggle={toggle} />}
      <Notes view={view} notes={reasonToDeny(props, followedBy)} icon="close" />
      <Notes view={view} notes={admission.notes} icon="info" />
      {hasStops && shows(shownStop ?? 0) && <Stops {...props} only={shownStop} />}
      {shows('decision') && <Decision admission={admission} />}
      {hasWritten && shows('afterwards') && <Written {...props} />}
    </div>
  )
}
