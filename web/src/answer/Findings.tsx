import { useState } from 'preact/hooks'
import type { Value } from '../engine/index.ts'
import { count, plainText } from '../ui/index.ts'
import type { Finding } from './findings.ts'
import { placesOf } from './traceMarks.ts'
import { type AnswerView, pointsAt } from './view.ts'

/** More rows would push the rest of the answer off a laptop's screen. */
const rowsAtFirst = 4

function Side({ view, value }: { view: AnswerView; value: Value | undefined }) {
  const { text, at, isAbsent } = value ?? {}
  const content = isAbsent ? <i>nothing</i> : <code>{text || '""'}</code>
  if (!at) return <td>{content}</td>
  return (
    <td>
      <button type="button" title={`Go to line ${at.line} of the ${at.source}`} onClick={() => view.session.goTo(at)}>
        {content}
      </button>
    </td>
  )
}

/** A long path may break after each of its fields. */
const breakable = (path: string) => path.split(/(?<=\.)/).flatMap((part, position) => [part, <wbr key={position} />])

/** What the policy asks and what the object has, side by side. A row lights up both in the editors. */
export function Findings({ view, findings }: { view: AnswerView; findings: readonly Finding[] }) {
  const [showsAll, setShowsAll] = useState(false)
  if (findings.length === 0) return null
  const shown = showsAll || findings.length <= rowsAtFirst ? findings : findings.slice(0, rowsAtFirst - 1)
  return (
    <table class="findings" aria-label="Where it fails">
      <thead>
        <tr>
          <th scope="col">where</th>
          <th scope="col">the policy asks</th>
          <th scope="col">the object has</th>
        </tr>
      </thead>
      <tbody>
        {shown.map(({ path, step, isAlternative }, position) => (
          <tr key={position} title={plainText(step.text)} {...pointsAt(view, placesOf(step))}>
            <th scope="row">
              {isAlternative && <strong>or </strong>}
              <code>{breakable(path)}</code>
            </th>
            <Side view={view} value={step.want} />
            <Side view={view} value={step.got} />
          </tr>
        ))}
        {shown.length < findings.length && (
          <tr>
            <td colSpan={3}>
              <button type="button" class="link-button" onClick={() => setShowsAll(true)}>
                Show {count(findings.length - shown.length, 'more place')}
              </button>
            </td>
          </tr>
        )}
      </tbody>
    </table>
  )
}
