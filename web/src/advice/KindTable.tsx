import { useState } from 'preact/hooks'
import type { Cell, Coverage } from '../engine/index.ts'
import { OutcomeBadge, outcomes, plainText } from '../ui/index.ts'

/** A cell, with the words for its request. */
export interface Spot {
  cell: Cell
  title: string
}

interface KindTableProps {
  drawn: Coverage
  kind: string
  onPoint: (spot: Spot) => void
  onLoad: (spot: Spot) => void
}

const wholeCluster = { label: 'no namespace', note: 'cluster-scoped' }

function nameOf({ cell, title }: Spot): string {
  const comparison = cell.differs ? ', unlike the other rule' : ''
  return `${plainText(title)}: ${outcomes[cell.outcome].label}${comparison}`
}

/** One tab stop, with the arrow keys moving between its cells. */
export function KindTable({ drawn, kind, onPoint, onLoad }: KindTableProps) {
  const [focused, setFocused] = useState(0)
  const panels = drawn.panels.filter((panel) => panel.kind === kind)
  const clusterScoped = panels[0]?.clusterScoped
  const namespaces = clusterScoped ? [wholeCluster] : drawn.namespaces
  const requesters = drawn.requesters.length
  const width = panels.length * requesters
  const tabStop = Math.min(focused, width * namespaces.length - 1)

  const spotsOf = (row: number, namespace: string): Spot[] =>
    panels.flatMap(({ operation, rows }) =>
      (rows[row] ?? []).map((cell, column) => ({
        cell,
        title: `${operation} ${kind}${clusterScoped ? '' : ` in ${namespace}`}, by ${drawn.requesters[column]?.label}`,
      })),
    )

  function moveFocus(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key]
    if (!step) return
    event.preventDefault()
    event.currentTarget.closest('table')?.querySelectorAll('button')[tabStop + step]?.focus()
  }

  return (
    <div class="grid-scroller">
      <table class="map-table">
        <caption class="visually-hidden">{kind}</caption>
        <thead>
          <tr>
            <th scope="col" rowSpan={2} class="map-kind">
              {kind}
            </th>
            {panels.map(({ operation }) => (
              <th key={operation} scope="colgroup" colSpan={requesters} class="group-start">
                {operation}
              </th>
            ))}
          </tr>
          <tr>
            {panels.flatMap(({ operation }) =>
              drawn.requesters.map(({ label }, column) => (
                <th key={operation + label} scope="col" title={label} class={column === 0 ? 'group-start' : undefined}>
                  {column + 1}
                </th>
              )),
            )}
          </tr>
        </thead>
        <tbody>
          {namespaces.map(({ label, note }, row) => (
            <tr key={label}>
              <th scope="row">
                {label} {note && <span class="muted">{note}</span>}
              </th>
              {spotsOf(row, label).map((spot, column) => (
                <td key={column} class={column % requesters === 0 ? 'group-start' : undefined}>
                  <button
                    type="button"
                    class={spot.cell.differs ? 'cell differs' : 'cell'}
                    aria-label={nameOf(spot)}
                    tabIndex={row * width + column === tabStop ? 0 : -1}
                    onKeyDown={moveFocus}
                    onPointerEnter={() => onPoint(spot)}
                    onFocus={() => {
                      setFocused(row * width + column)
                      onPoint(spot)
                    }}
                    onClick={() => onLoad(spot)}
                  >
                    <OutcomeBadge outcome={spot.cell.outcome} size="icon" />
                  </button>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  )
}
