import { useState } from 'preact/hooks'
import type { Cell } from '../engine/index.ts'
import { Badge, outcomes, plainText } from '../ui/index.ts'
import type { CoverageProps } from './props.ts'

const mostKindsAtFirst = 8

function Kinds({ kinds }: { kinds: string[] }) {
  const [isOpen, setOpen] = useState(false)
  if (kinds.length === 0) return <span class="muted">Any other kind</span>
  const hidden = kinds.length - mostKindsAtFirst
  if (hidden < 2) return <>{kinds.join(', ')}</>
  return (
    <>
      {(isOpen ? kinds : kinds.slice(0, mostKindsAtFirst)).join(', ')}{' '}
      <button type="button" class="place" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {isOpen ? 'show fewer' : `and ${hidden} more`}
      </button>
    </>
  )
}

function Operation({ cell: { operation, example }, onTry }: { cell: Cell; onTry: CoverageProps['onTry'] }) {
  const look = outcomes[example.outcome]
  const label = `${operation} ${look.label.toLowerCase()}`
  return (
    <button
      type="button"
      aria-label={`${label}: try ${plainText(example.title)}`}
      title={plainText(example.summary)}
      onClick={() => onTry(example)}
    >
      <Badge look={{ ...look, label }} explained={false} />
    </button>
  )
}

/** How far a request can get, for each operation on each kind. */
export function Reach({ drawn: { rows }, onTry }: CoverageProps) {
  if (rows.length === 0) return null
  return (
    <>
      <h2>How far a request can get</h2>
      <ul class="reach boxed-list plain-list" aria-label="How far a request can get">
        {rows.map(({ kinds, cells }) => (
          <li key={kinds[0] ?? ''}>
            <p>
              <Kinds kinds={kinds} />
            </p>
            {cells.map((cell) => (
              <Operation key={cell.operation} cell={cell} onTry={onTry} />
            ))}
          </li>
        ))}
      </ul>
    </>
  )
}
