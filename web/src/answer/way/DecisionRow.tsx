import { useState } from 'preact/hooks'
import type { Admission } from '../../engine/index.ts'
import { Badge, decisions, plainText } from '../../ui/index.ts'
import type { ReportProps } from '../view.ts'
import { RequestWay } from './RequestWay.tsx'

interface CellProps {
  admission: Admission | undefined
  compact: boolean
  open: boolean
  onToggle: () => void
}

function Cell({ admission, compact, open, onToggle }: CellProps) {
  if (!admission?.decision) {
    return (
      <td>
        <button type="button" class="cell way-scan" aria-expanded={open} onClick={onToggle}>
          scan
        </button>
      </td>
    )
  }
  return (
    <td>
      <button
        type="button"
        class="cell"
        data-decision={admission.decision}
        title={plainText(admission.summary ?? '')}
        aria-expanded={open}
        onClick={onToggle}
      >
        <Badge look={decisions[admission.decision]} size={compact ? 'icon' : 'normal'} explained={false} />
      </button>
    </td>
  )
}

interface DecisionRowProps extends ReportProps {
  requests: readonly number[]
  compact: boolean
}

/** The first row of a grid. A request's decision opens its way. */
export function DecisionRow({ view, report, requests, compact }: DecisionRowProps) {
  const [opened, setOpened] = useState<number>()
  return (
    <>
      <tr class="grid-decisions">
        <th scope="row">
          <strong>Decision</strong>
        </th>
        {requests.map((request) => (
          <Cell
            key={request}
            admission={report.admissions[request]}
            compact={compact}
            open={request === opened}
            onToggle={() => setOpened(request === opened ? undefined : request)}
          />
        ))}
      </tr>
      {opened !== undefined && requests.includes(opened) && (
        <tr class="grid-explanation">
          <td colSpan={requests.length + 1}>
            <RequestWay key={opened} view={view} report={report} request={opened} explains />
          </td>
        </tr>
      )}
    </>
  )
}
