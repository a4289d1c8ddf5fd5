import type { DiffLine } from '../../engine/index.ts'
import { type AnswerView, pointsAt } from '../view.ts'
import { diffSigns } from './diffSigns.ts'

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

/** Lines of an object's YAML. Each leads to where its value is written, if it is written anywhere. */
export function Diff({ view, lines }: { view: AnswerView; lines: readonly DiffLine[] }) {
  return (
    <div class="diff">
      {lines.map((line, position) => (
        <Line
          key={position}
          view={view}
          line={line}
          startsRun={isChange(line) && line.mark !== lines[position - 1]?.mark}
        />
      ))}
    </div>
  )
}
