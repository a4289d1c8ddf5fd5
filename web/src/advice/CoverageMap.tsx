import { useState } from 'preact/hooks'
import type { Cell, Coverage } from '../engine/index.ts'
import { OutcomeBadge, outcomes, plainText, Text } from '../ui/index.ts'
import { KindTable, type Spot } from './KindTable.tsx'

function Readout({ spot }: { spot: Spot | undefined }) {
  if (!spot)
    return (
      <p class="muted">
        Each cell is a request that was evaluated. Point at one for its reason, or click it to put it in the place of
        the selected request.
      </p>
    )
  const { summary, other } = spot.cell
  return (
    <p>
      <strong>
        <Text>{spot.title}</Text>
      </strong>
      <br />
      <Text>{summary}</Text>
      {other && ` The other rule: ${outcomes[other].label.toLowerCase()}.`}
    </p>
  )
}

function Legend({ drawn, cells }: { drawn: Coverage; cells: readonly Cell[] }) {
  const shown = new Set<string>(cells.map(({ outcome }) => outcome))
  const isShown = (name: string): name is Cell['outcome'] => shown.has(name)
  return (
    <div class="map-legend stack">
      <ol class="plain-list" aria-label="Requesters">
        {drawn.requesters.map(({ label, note }, column) => (
          <li key={label}>
            <span class="requester-number">{column + 1}</span> {label} {note && <span class="muted">{note}</span>}
          </li>
        ))}
      </ol>
      <ul class="plain-list" aria-label="Outcomes">
        {Object.keys(outcomes)
          .filter(isShown)
          .map((outcome) => (
            <li key={outcome}>
              <OutcomeBadge outcome={outcome} />
            </li>
          ))}
        {cells.some(({ differs }) => differs) && <li class="differs">Only one of the two rules applies</li>}
      </ul>
    </div>
  )
}

/** A table for each kind: namespaces against requesters, for each operation. */
export function CoverageMap({ drawn, onLoad }: { drawn: Coverage; onLoad: (cell: number, title: string) => void }) {
  const [pointed, setPointed] = useState<{ drawn: Coverage; spot: Spot }>()
  const kinds = [...new Set(drawn.panels.map(({ kind }) => kind))]
  if (kinds.length === 0) return null
  return (
    <div class="stack">
      <Legend drawn={drawn} cells={drawn.panels.flatMap(({ rows }) => rows.flat())} />
      <div class="map-tables">
        {kinds.map((kind) => (
          <KindTable
            key={kind}
            drawn={drawn}
            kind={kind}
            onPoint={(spot) => setPointed({ drawn, spot })}
            onLoad={({ cell, title }) => onLoad(cell.id, plainText(title))}
          />
        ))}
      </div>
      <div class="map-readout">
        <Readout spot={pointed?.drawn === drawn ? pointed.spot : undefined} />
      </div>
    </div>
  )
}
