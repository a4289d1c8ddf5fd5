import type { RequestInfo } from '../engine/index.ts'
import { OutcomeBadge, plainText } from '../ui/index.ts'
import type { GridRow } from './gridRows.ts'
import { type ResultProps, resultAttributes } from './ResultCard.tsx'
import { RuleGroup } from './RuleGroup.tsx'
import { groupResults } from './ruleGroups.ts'
import type { ReportProps } from './view.ts'
import { DecisionRow } from './way/DecisionRow.tsx'

/** With more requests than this, cells show only their icon. */
const roomyColumns = 2

interface TableProps extends ReportProps {
  requests: readonly number[]
}

function Cell({ view, report, index, open, compact }: ResultProps & { open: boolean; compact: boolean }) {
  const result = report.results[index]
  if (!result) return <td />
  const toggle = () => view.session.selection.select(open ? undefined : index)
  return (
    <td>
      <button
        type="button"
        class="cell"
        title={plainText([result.summary, result.statusSummary].filter(Boolean).join(' '))}
        aria-expanded={open}
        onClick={toggle}
        {...resultAttributes(result)}
      >
        <OutcomeBadge
          outcome={result.outcome}
          status={result.status}
          size={compact ? 'icon' : 'normal'}
          explained={false}
        />
      </button>
    </td>
  )
}

function Row({ view, report, requests, row: { rule, group, cells } }: TableProps & { row: GridRow }) {
  const selected = report.results[view.session.selection.index.value ?? -1]
  const opened =
    selected && group.includes(selected.ruleIndex) && requests.includes(selected.request) ? selected.request : undefined
  return (
    <>
      <tr>
        <th scope="row" title={`${rule.policy} ${rule.rule}`}>
          <span>{rule.rule || rule.policy}</span> <span class="muted">{rule.rule ? rule.policy : rule.policyKind}</span>
        </th>
        {requests.map((request) => (
          <Cell
            key={request}
            view={view}
            report={report}
            index={cells[request] ?? -1}
            open={request === opened}
            compact={requests.length > roomyColumns}
          />
        ))}
      </tr>
      {opened !== undefined && (
        <tr class="grid-explanation">
          <td colSpan={requests.length + 1}>
            <RuleGroup view={view} report={report} results={groupResults(report, group, opened)} explains />
          </td>
        </tr>
      )}
    </>
  )
}

function RequestHeading({ request }: { request: RequestInfo | undefined }) {
  if (!request) return <td />
  const { title, operation, background, kind, subResource, namespace, name, username } = request
  return (
    <th scope="col" title={username ? `${title}, by ${username}` : title}>
      <div>
        <span>
          <span class="muted">{background ? 'scan' : operation}</span> {[kind, subResource].filter(Boolean).join('/')}
        </span>{' '}
        <span class="muted">{[namespace, name].filter(Boolean).join('/')}</span>
      </div>
    </th>
  )
}

export function GridTable({ rows, ...table }: TableProps & { rows: readonly GridRow[] }) {
  return (
    <div class="grid-scroller">
      <table class={table.requests.length > roomyColumns ? 'grid grid-compact' : 'grid'}>
        <thead>
          <tr>
            <th scope="col">Rule</th>
            {table.requests.map((request) => (
              <RequestHeading key={request} request={table.report.requests[request]} />
            ))}
          </tr>
        </thead>
        <tbody>
          {table.report.requests.length > 1 && (
            <DecisionRow {...table} compact={table.requests.length > roomyColumns} />
          )}
          {rows.map((row) => (
            <Row key={row.origin} {...table} row={row} />
          ))}
        </tbody>
      </table>
    </div>
  )
}
