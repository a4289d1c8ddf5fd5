import { useMemo, useState } from 'preact/hooks'
import { Badge, Button, count } from '../ui/index.ts'
import { GridTable } from './GridTable.tsx'
import { countAnswers, fitting, type GridFilter } from './gridFilters.ts'
import { gridRows, rowsNamed } from './gridRows.ts'
import type { ReportProps } from './view.ts'
import { RequestWay } from './way/RequestWay.tsx'

const rowsAtOnce = 50
const requestsAtOnce = 24

interface CountsProps {
  counts: readonly { filter: GridFilter; amount: number }[]
  chosen: GridFilter | undefined
  onChoose: (filter: GridFilter | undefined) => void
}

/** The counts, which are also the legend and the filter. */
function Counts({ counts, chosen, onChoose }: CountsProps) {
  return (
    <>
      {counts.map(({ filter, amount }) => (
        <button
          key={`${filter.field} ${filter.value}`}
          type="button"
          class="outcome-count"
          aria-pressed={filter === chosen}
          onClick={() => onChoose(filter === chosen ? undefined : filter)}
        >
          <Badge look={filter.look} /> {amount.toLocaleString('en')}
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
  const [filter, setFilter] = useState<GridFilter>()
  const all = useMemo(() => gridRows(report), [report])
  const named = useMemo(() => rowsNamed(all, search), [all, search])
  const counts = useMemo(() => countAnswers(report, named, filter), [report, named, filter])
  const kept = useMemo(() => fitting(report, named, filter), [report, named, filter])
  const [firstRows, moreRows] = useGrowingList(kept.rows, rowsAtOnce, 'rule')
  const [requests, moreRequests] = useGrowingList(kept.requests, requestsAtOnce, 'request')
  // The way can select the result of a rule that is far down the list.
  const selectedRule = report.results[view.session.selection.index.value ?? -1]?.ruleIndex ?? -1
  const farRows = kept.rows.slice(firstRows.length).filter(({ group }) => group.includes(selectedRule))
  const rows = [...firstRows, ...farRows]

  return (
    <div class="stack">
      {report.requests.length === 1 && <RequestWay view={view} report={report} request={0} />}
      <div class="row">
        <Counts counts={counts} chosen={filter} onChoose={setFilter} />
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
