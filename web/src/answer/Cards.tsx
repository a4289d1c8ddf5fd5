import { Fragment } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { OutcomeBadge } from '../ui/index.ts'
import { RuleGroup } from './RuleGroup.tsx'
import { groupResults, ruleGroups } from './ruleGroups.ts'
import type { ReportProps } from './view.ts'
import { RequestWay } from './way/RequestWay.tsx'

interface Card {
  request: number
  origin: number
  results: number[]
}

/** One card for each request and written rule, as the indexes of its results. */
function cardsOf({ view, report }: ReportProps): Card[] {
  const isFeatured = (index = -1) => Number(report.results[index]?.rule === view.session.selection.featured)
  const groups = [...ruleGroups(report)]
  return [...report.requests.keys()].flatMap((request) =>
    groups
      .map(([origin, group]) => ({
        request,
        origin,
        results: groupResults(report, group, request).sort((a, b) => isFeatured(b) - isFeatured(a)),
      }))
      .sort((a, b) => isFeatured(b.results[0]) - isFeatured(a.results[0])),
  )
}

/** A handful of results, under a row that shows all their outcomes at once. */
export function Cards({ view, report }: ReportProps) {
  const { selection } = view.session
  const cards = cardsOf({ view, report })
  const selected = cards.findIndex(({ results }) => results.includes(selection.index.value ?? -1))
  const list = useRef<HTMLDivElement>(null)

  function reveal(position: number) {
    const card = list.current?.querySelectorAll(':scope > .rule-group')[position]
    card?.scrollIntoView({ block: 'nearest' })
    // A request's way stays in sight above its first result.
    if (card?.previousElementSibling?.matches('.way')) card.previousElementSibling.scrollIntoView({ block: 'nearest' })
  }

  // A selection made with the cursor may scroll the answer's own pane, but never the page.
  useLayoutEffect(() => {
    const pane = list.current?.closest('.answer-pane .tab-panel')
    if (cards.length > 1 && pane && pane.scrollHeight > pane.clientHeight) reveal(selected)
  }, [selected])

  function jump(position: number) {
    selection.select(cards[position]?.results[0])
    requestAnimationFrame(() => reveal(position))
  }

  return (
    <div class="cards" ref={list}>
      {cards.length > 1 && (
        <div class="overview">
          {cards.map(({ request, origin, results: [index = -1] }, position) => {
            const result = report.results[index]
            const title = `${result?.rule || result?.policy}: ${report.requests[request]?.title}`
            return (
              result && (
                <button
                  key={`${request} ${origin}`}
                  type="button"
                  class="cell"
                  title={title}
                  aria-current={position === selected}
                  onClick={() => jump(position)}
                >
                  <OutcomeBadge outcome={result.outcome} status={result.status} explained={false} />
                </button>
              )
            )
          })}
        </div>
      )}
      {cards.map(({ request, origin, results }, position) => (
        <Fragment key={`${request} ${origin}`}>
          {request !== cards[position - 1]?.request && (
            <RequestWay view={view} report={report} request={request} followedBy={results[0]} />
          )}
          <RuleGroup view={view} report={report} results={results} />
        </Fragment>
      ))}
    </div>
  )
}
