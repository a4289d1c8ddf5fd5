import type { ComponentChildren } from 'preact'
import { useState } from 'preact/hooks'
import type { Range, Value } from '../engine/index.ts'
import { Icon, Path, plainText, Text } from '../ui/index.ts'
import { type Finding, sharedStart } from './findings.ts'
import { placesOf } from './traceMarks.ts'
import { verdicts } from './verdicts.ts'
import { type AnswerView, pointsAt } from './view.ts'

/** More rows would push the rest of the answer off a laptop's screen. */
const rowsAtFirst = 4

function GoTo({ view, at, children }: { view: AnswerView; at: Range | undefined; children: ComponentChildren }) {
  if (!at) return <>{children}</>
  return (
    <button type="button" title={`Go to line ${at.line} of the ${at.source}`} onClick={() => view.session.goTo(at)}>
      {children}
    </button>
  )
}

function Side({ view, value }: { view: AnswerView; value: Value | undefined }) {
  return (
    <td class="finding-side">
      <GoTo view={view} at={value?.at}>
        {value?.isAbsent ? <i>nothing</i> : <code>{value?.text || '""'}</code>}
      </GoTo>
    </td>
  )
}

function Row({ view, finding: { step, isAlternative }, start }: { view: AnswerView; finding: Finding; start: string }) {
  const places = placesOf(step)
  const or = isAlternative && <strong>or </strong>
  if (!step.path) {
    return (
      <tr {...pointsAt(view, places)}>
        <td colSpan={3}>
          <GoTo view={view} at={places.at(-1)}>
            <Icon name={verdicts[step.verdict].icon} /> {or}
            <Text>{step.text}</Text>
          </GoTo>
        </td>
      </tr>
    )
  }
  return (
    <tr {...pointsAt(view, places)}>
      <th scope="row" title={plainText(step.text)}>
        {or}
        <Path>{step.path.slice(start.length)}</Path>
      </th>
      <Side view={view} value={step.want} />
      <Side view={view} value={step.got} />
    </tr>
  )
}

/** What the policy asks and what the object has, side by side. A row lights up both in the editors. */
export function Findings({ view, findings }: { view: AnswerView; findings: readonly Finding[] }) {
  const [showsAll, setShowsAll] = useState(false)
  if (findings.length === 0) return null
  const start = sharedStart(findings)
  const shown = showsAll || findings.length <= rowsAtFirst ? findings : findings.slice(0, rowsAtFirst - 1)
  return (
    <table class="findings" aria-label="Deciding places">
      {shown.some(({ step }) => step.path) && (
        <thead>
          <tr>
            <th scope="col">
              {start ? (
                <>
                  in <Path>{start.slice(0, -1)}</Path>
                </>
              ) : (
                'where'
              )}
            </th>
            <th scope="col">the policy asks</th>
            <th scope="col">the object has</th>
          </tr>
        </thead>
      )}
      <tbody>
        {shown.map((finding, position) => (
          <Row key={position} view={view} finding={finding} start={start} />
        ))}
        {shown.length < findings.length && (
          <tr>
            <td colSpan={3}>
              <button type="button" class="link-button" onClick={() => setShowsAll(true)}>
                Show {findings.length - shown.length} more
              </button>
            </td>
          </tr>
        )}
      </tbody>
    </table>
  )
}
