import { useState } from 'preact/hooks'
import type { DiffLine } from '../../engine/index.ts'
import { type AnswerView, pointsAt } from '../view.ts'
import { diffSigns } from './diffSigns.ts'
import { type Run, runsOf } from './runs.ts'

interface LineProps {
  view: AnswerView
  line: DiffLine
  /** Tab stops once for each run of changed lines, and not at each of hundreds. */
  startsRun: boolean
}

const isChange = ({ mark }: DiffLine) => mark === 'added' || mark === 'removed'

function Line({ view, line, startsRun }: LineProps) {
  const { mark, text, at } = line
  const className = `diff-line diff-${mark}`
  const indentation = text.length - text.trimStart().length
  const content = (
    <>
      <span aria-hidden="true">{diffSigns[mark]}</span>
      {isChange(line) && <span class="visually-hidden">{mark}: </span>}
      <span class="diff-text" style={{ '--hang': `${indentation + 2}ch` }}>
        {text}
      </span>
    </>
  )
  if (!at) return <div class={className}>{content}</div>
  return (
    <button
      type="button"
      class={className}
      title={`Go to line ${at.line} of the ${at.source}`}
      tabIndex={startsRun ? 0 : -1}
      onClick={() => view.session.goTo(at)}
      {...pointsAt(view, [at])}
    >
      {content}
    </button>
  )
}

/** So many keys of one prefix, such as the labels of a generated object, would push the rest of it out of sight. */
const longRun = 5

function RunLines({ view, run: { prefix, lines } }: { view: AnswerView; run: Run }) {
  const [unfolded, setUnfolded] = useState(false)
  const [{ mark }] = lines
  if (prefix && lines.length >= longRun && !unfolded) {
    return (
      <button type="button" class={`diff-line diff-${mark}`} onClick={() => setUnfolded(true)}>
        <span aria-hidden="true">{diffSigns[mark]}</span>
        <span>
          {prefix}… <span class="link-button">show all {lines.length}</span>
        </span>
      </button>
    )
  }
  return (
    <>
      {lines.map((line, position) => (
        <Line key={position} view={view} line={line} startsRun={isChange(line) && position === 0} />
      ))}
    </>
  )
}

/** Lines of an object's YAML. Each leads to where its value is written, if it is written anywhere. */
export function Diff({ view, lines }: { view: AnswerView; lines: readonly DiffLine[] }) {
  return (
    <div class="diff">
      {runsOf(lines).map((run, position) => (
        <RunLines key={position} view={view} run={run} />
      ))}
    </div>
  )
}
