import { useState } from 'preact/hooks'
import type { Example } from '../engine/index.ts'
import { OutcomeBadge, outcomes, plainText } from '../ui/index.ts'
import type { CoverageProps } from './props.ts'

const allOperations = ['CREATE', 'UPDATE', 'DELETE', 'CONNECT']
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

function Cell({ example, onTry }: { example: Example | undefined; onTry: CoverageProps['onTry'] }) {
  if (!example) return <td />
  return (
    <td>
      <button
        type="button"
        class="cell"
        aria-label={`${plainText(example.title)}: ${outcomes[example.outcome].label}`}
        title={plainText(example.summary)}
        onClick={() => onTry(example)}
      >
        <OutcomeBadge outcome={example.outcome} explained={false} />
      </button>
    </td>
  )
}

/** How far a request can get, for each operation on each kind. */
export function KindTable({ drawn: { rows }, onTry }: CoverageProps) {
  if (rows.length === 0) return null
  const operations = allOperations.filter((one) =>
    rows.some(({ cells }) => cells.some(({ operation }) => operation === one)),
  )
  return (
    <>
      <h2>How far a request can get</h2>
      <table class="kind-table">
        <thead>
          <tr>
            <th scope="col">Kind</th>
            {operations.map((operation) => (
              <th key={operation} scope="col">
                {operation}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ kinds, cells }) => (
            <tr key={kinds[0] ?? ''}>
              <th scope="row">
                <Kinds kinds={kinds} />
              </th>
              {operations.map((one) => (
                <Cell key={one} example={cells.find(({ operation }) => operation === one)?.example} onTry={onTry} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  )
}
