import { diffSigns } from '../../answer/way/diffSigns.ts'
import type { DiffLine } from '../../engine/index.ts'
import { Button, Notice, Text } from '../../ui/index.ts'
import type { TestRow, TestRun } from '../model.ts'
import { testFileName } from './useTestAttempt.ts'

const columns = ['policy', 'rule', 'resource', 'result', 'reason'] as const

function Difference({ lines }: { lines: DiffLine[] }) {
  return (
    <>
      <p>- is only in the expected object, and + only in the rule’s.</p>
      <pre>{lines.map(({ mark, text }) => `${diffSigns[mark]} ${text}`).join('\n')}</pre>
    </>
  )
}

/** Under a row that fails or compares nothing is the reason, which the CLI does not print. */
function Row({ row, id }: { row: TestRow; id: number }) {
  const isExplained = row.result !== 'Pass' || !row.compared
  return (
    <tbody data-result={row.result} data-compared={row.compared}>
      <tr>
        <td class="test-id">{id}</td>
        {columns.map((column) => (
          <td key={column} class={`test-${column}`}>
            {row[column]}
          </td>
        ))}
      </tr>
      {isExplained && (
        <tr>
          <td class="test-id" />
          <td class="test-why" colSpan={columns.length}>
            <p>
              {!row.compared && 'Nothing is compared. '}
              <Text>{row.why}</Text>
            </p>
            {row.diff && <Difference lines={row.diff} />}
          </td>
        </tr>
      )}
    </tbody>
  )
}

function Table({ rows }: { rows: TestRow[] }) {
  const failed = rows.filter(({ result }) => result === 'Fail').length
  const passed = rows.filter(({ result }) => result === 'Pass' || result === 'Skip').length
  return (
    <>
      <table>
        <thead>
          <tr>
            {['id', ...columns].map((column) => (
              <th key={column}>{column.toUpperCase()}</th>
            ))}
          </tr>
        </thead>
        {rows.map((row, index) => (
          <Row key={index} row={row} id={index + 1} />
        ))}
      </table>
      <p class="test-line">
        Test Summary: {passed} tests passed and {failed} tests failed
      </p>
    </>
  )
}

/** A run as `kyverno test` prints it. */
export function Output({ run: { problems, rows }, onLine }: { run: TestRun; onLine: (line: number) => void }) {
  return (
    <>
      <p class="test-line muted">$ kyverno test .</p>
      {problems.map(({ severity, message, at: { file, line } }, index) => {
        const place = file === testFileName && line && (
          <Button small onClick={() => onLine(line)}>
            Go to line {line}
          </Button>
        )
        return (
          <Notice key={index} severity={severity} actions={place || undefined}>
            <Text>{message}</Text>
          </Notice>
        )
      })}
      {rows.length > 0 && <Table rows={rows} />}
      {rows.length + problems.length === 0 && <p class="muted">There is no test in the file yet.</p>}
    </>
  )
}
