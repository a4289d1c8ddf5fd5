import { useMemo, useState } from 'preact/hooks'
import type { Outcome } from '../engine/index.ts'
import { Button, count, OutcomeBadge, outcomes } from '../ui/index.ts'
import { GridTable } from './GridTable.tsx'
import { countOutcomes, gridRows, rowsNamed, withOutcome } from './gridRows.ts'
import type { ReportProps } from './view.ts'

const rowsAtOnce = 50
const requestsAtOnce = 24

interface OutcomeFilterProps {
  counts: Map<Outcome, number>
  chosen: Outcome | undefined
  onChoose: (outcome: Outcome | undefined) => void
}

/** The counts, which are also the legend and the filter. */
function OutcomeFilter({ counts, chosen, onChoose }: OutcomeFilterProps) {
  const present = (Object.keys(outcomes) as Outcome[]).filter((outcome) => counts.has(outcome) || outcome === chosen)
  return (
    <>
      {present.map((outcome) => (
        <button
          key={outcome}
          type="button"
          class="outcome-count"
          aria-pressed={outcome === chosen}
          onClick={() => onChoose(outcome === chosen ? undefined : outcome)}
        >
          <OutcomeBadge outcome={outcome} /> {(counts.get(outcome) ?? 0).toLocaleString('en')}
        </button>
      ))}
    </>
  )
}

/** The start of a long list, and a button that shows more of it. */
function useGrowingList<T>(items: readonly T[], step: number, noun: string) {
  const [length, setLength] = useState(step)
  const more = items.length > length && (
    <Button small onClick={() => setLength(length * 2)}>
      Show more: {count(items.length - length, noun)} left
    </Button>
  )
  return [items.slice(0, length), more] as const
}

/** Rules by requests. Only a screenful or two is drawn, however many there are. */
export function Grid({ view, report }: ReportProps) {
  const [search, setSearch] = useState('')
  const [outcome, setOutcome] = useState<Outcome>()
  const all = useMemo(() => gridRows(report), [report])
  const named = useMemo(() => rowsNamed(all, search), [all, search])
  const counts = useMemo(() => countOutcomes(report, named), [report, named])
  const kept = useMemo(() => withOutcome(report, named, outcome), [report, named, outcome])
  const [rows, moreRows] = useGrowingList(kept.rows, rowsAtOnce, 'rule')
  const [requests, moreRequests] = useGrowingList(kept.requests, requestsAtOnce, 'request')

  return (
    <div class="stack">
      <div class="row">
        <OutcomeFilter counts={counts} chosen={outcome} onChoose={setOutcome} />
        <input
          class="field grid-search"
          type="search"
          aria-label="Find a rule"
          placeholder={`Find among ${count(all.length, 'rule')}`}
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </div>
      {rows.length > 0 ? (
        <GridTable view={view} report={report} rows={rows} requests={requests} />
      ) : (
        <p class="muted">No rule fits the filter.</p>
      )}
      <div class="row">
        {moreRows}
        {moreRequests}
      </div>
    </div>
  )
}
