import { useLayoutEffect, useRef } from 'preact/hooks'
import { plainText, Text } from '../../ui/index.ts'

/** Only the browser knows how narrow the columns can get, so they are tried first. */
function stackIfTooWide(table: HTMLTableElement): void {
  table.classList.remove('stacked')
  table.classList.toggle('stacked', table.offsetWidth > (table.parentElement?.offsetWidth ?? 0))
}

/** The first row has the headings. Where the columns do not fit, a row's cells stand one below another. */
export function LessonTable({ rows: [headings = [], ...rows] }: { rows: string[][] }) {
  const table = useRef<HTMLTableElement>(null)
  useLayoutEffect(() => {
    const fit = () => table.current && stackIfTooWide(table.current)
    fit()
    addEventListener('resize', fit)
    return () => removeEventListener('resize', fit)
  }, [])
  return (
    <table ref={table} class="practice-table lesson-table">
      <thead>
        <tr>
          {headings.map((heading, column) => (
            <th key={column}>
              <Text>{heading}</Text>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={index}>
            {row.map((text, column) => (
              <td key={column} data-heading={plainText(headings[column] ?? '')}>
                <Text>{text}</Text>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}
