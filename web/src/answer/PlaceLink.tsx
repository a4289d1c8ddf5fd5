import type { Range } from '../engine/index.ts'
import { type AnswerView, pointsAt } from './view.ts'

/** "policy:17", which goes there. */
export function PlaceLink({ view, at }: { view: AnswerView; at: Range | undefined }) {
  if (!at?.line) return null
  return (
    <button
      type="button"
      class="place"
      title={`Go to line ${at.line}`}
      onClick={() => view.session.goTo(at)}
      {...pointsAt(view, [at])}
    >
      {at.source}:{at.line}
    </button>
  )
}
