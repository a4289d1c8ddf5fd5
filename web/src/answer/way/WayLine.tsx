import type { ComponentChildren } from 'preact'
import { Badge, count, decisions, Icon, plainText } from '../../ui/index.ts'
import { pointsAt } from '../view.ts'
import { decidersOf } from './deciders.ts'
import { mainStops } from './mainStops.ts'
import type { WayProps } from './props.ts'
import { StopName, WrittenName } from './StopName.tsx'

/** The decision, what is written after it, or the position of a stop on the line. */
export type WayPart = 'decision' | 'afterwards' | number

/** A whole library of policies must not push the results off the screen. */
const mostStops = 4
const mostDeciders = 2

interface WayLineProps extends WayProps {
  explains: boolean
  shown: WayPart | 'all' | undefined
  onToggle: (part: WayPart | 'all') => void
}

function Leg({ children }: { children: ComponentChildren }) {
  return (
    <li class="way-leg">
      <Icon name="arrow" />
      <span class="way-choices">{children}</span>
    </li>
  )
}

function StopLegs({ view, admission: { way = [] }, shown, onToggle }: WayLineProps) {
  const stops = mainStops(way)
  const listed = stops.length > mostStops ? stops.slice(0, mostStops - 1) : stops
  return (
    <>
      {listed.map((stop, position) => (
        <Leg key={position}>
          <button
            type="button"
            class="way-chip"
            title="Show what it changes"
            aria-expanded={shown === position}
            onClick={() => onToggle(position)}
            {...pointsAt(view, stop.by.at ? [stop.by.at] : [])}
          >
            <StopName stop={stop} />
          </button>
        </Leg>
      ))}
      {listed.length < stops.length && (
        <Leg>
          <button type="button" class="way-chip muted" aria-expanded={shown === 'all'} onClick={() => onToggle('all')}>
            {count(stops.length - listed.length, 'more step')}
          </button>
        </Leg>
      )}
    </>
  )
}

/** They judge the same object, so no arrow leads from one to the next. */
function DeciderLeg({ view, report, request, admission }: WayLineProps) {
  const deciders = decidersOf(report, request, admission)
  if (!admission.decision || deciders.length === 0) return null
  const { tone, icon } = decisions[admission.decision]

  function showResult(chip: Element, result: number) {
    view.session.selection.select(result)
    const results = chip.closest('.results')
    requestAnimationFrame(() => results?.querySelector<HTMLElement>('.result-selected .result-head')?.focus())
  }

  return (
    <Leg>
      {deciders.slice(0, mostDeciders).map(({ name, result, at }) => (
        <button
          key={result}
          type="button"
          class="way-chip way-decider"
          data-tone={tone}
          title="Show this rule’s result"
          onClick={(event) => showResult(event.currentTarget, result)}
          {...pointsAt(view, at ? [at] : [])}
        >
          <span class="way-name">{name}</span>
          <Icon name={icon} />
          <span class="visually-hidden">{admission.decision === 'denied' ? ' blocks it' : ' could block it'}</span>
        </button>
      ))}
      {deciders.length > mostDeciders && <span class="muted">and {deciders.length - mostDeciders} more</span>}
    </Leg>
  )
}

function DecisionLeg({ admission: { decision, summary = '', warnings }, explains, shown, onToggle }: WayLineProps) {
  if (!decision) return null
  return (
    <Leg>
      <button
        type="button"
        class="way-decision"
        data-decision={explains ? undefined : decision}
        title={plainText(summary)}
        aria-expanded={shown === 'decision'}
        onClick={() => onToggle('decision')}
      >
        <Badge look={decisions[decision]} explained={false} />{' '}
        {warnings && (
          <span class="way-warnings">
            <Icon name="warning" /> {count(warnings.length, 'warning')}
          </span>
        )}
      </button>
    </Leg>
  )
}

function AfterwardsLeg({ view, admission: { afterwards: [first, ...others] = [] }, shown, onToggle }: WayLineProps) {
  if (!first) return null
  return (
    <Leg>
      <button
        type="button"
        class="way-chip"
        title="Show what is written afterwards"
        aria-expanded={shown === 'afterwards'}
        onClick={() => onToggle('afterwards')}
        {...pointsAt(view, first.by.at ? [first.by.at] : [])}
      >
        <WrittenName object={first} />
        {others.length > 0 && <span class="muted">, and {others.length} more</span>}
      </button>
    </Leg>
  )
}

/** API server +14 defaults → tag/add-tier +1 label → guard/probes ✕ → Denied */
export function WayLine(props: WayLineProps) {
  return (
    <ol class="way-line plain-list" aria-label="The request’s way">
      <StopLegs {...props} />
      <DeciderLeg {...props} />
      <DecisionLeg {...props} />
      <AfterwardsLeg {...props} />
    </ol>
  )
}
