import { signal } from '@preact/signals'
import { traceMarks } from '../answer/traceMarks.ts'
import { setMarks, setPointed } from '../editor/marks.ts'
import type { Fix, Range, Source } from '../engine/index.ts'
import type { Answered } from './evaluation.ts'
import type { Session } from './session.ts'

const mostUnderlines = 1000

/** Its code is fetched with the first problem. Without it, problems are still listed under the editors. */
const underlining = signal<typeof import('../editor/underlines.ts')>()

async function loadUnderlining() {
  underlining.value = await import('../editor/underlines.ts').catch(() => undefined)
}

function followProblems(session: Session, source: Source): () => void {
  const buffer = session.buffers[source]

  function draw(latest: Answered | undefined) {
    if (latest && latest.scenario[source] !== buffer.text.peek()) return
    const problems = (latest?.report.problems ?? []).filter((problem) => problem.source === source && problem.line > 0)
    const applyFix = (fix: Fix) => latest && session.applyFix(fix, latest.scenario)
    const underlines = underlining.peek()?.underlines
    if (underlines) buffer.dispatch(underlines(buffer.state, problems.slice(0, mostUnderlines), applyFix))
    else if (problems.length > 0) void loadUnderlining()
  }

  const { latest } = session.evaluation
  const stops = [latest.subscribe(draw), underlining.subscribe(() => draw(latest.peek()))]
  return () => {
    for (const stop of stops) stop()
    draw(undefined)
  }
}

function followMarks(session: Session, source: Source): () => void {
  const buffer = session.buffers[source]
  let shownLine: number | undefined
  return session.selection.explained.subscribe((explained) => {
    if (explained && explained.scenario[source] !== buffer.text.peek()) return
    const marks = (explained ? traceMarks(explained.result) : []).filter((mark) => mark.at.source === source)
    buffer.dispatch({ effects: setMarks(buffer.state.doc, marks) })
    const tinted = marks.filter((mark) => mark.tinted).map((mark) => mark.at)
    const named = [explained?.result.statusAt, explained?.result.at].filter((at) => at?.source === source)
    const isTinted = (at?: Range) => tinted.some(({ line }) => line === at?.line)
    const place = named.find(isTinted) ?? tinted[0] ?? named.at(-1)
    // Never scroll under the user's hands, nor again for the same line.
    if (place && place.line !== shownLine && !buffer.view?.hasFocus) buffer.bringIntoView(place)
    shownLine = place?.line
  })
}

function followPointer(session: Session, source: Source): () => void {
  const buffer = session.buffers[source]
  return session.pointed.subscribe((all) => {
    const ranges = all.filter((range) => range.source === source)
    buffer.dispatch({ effects: setPointed(buffer.state.doc, ranges) })
    if (ranges[0]) buffer.bringIntoView(ranges[0])
  })
}

/**
 * Draws the answer in one editor until the returned function is called. An answer about an older
 * text is not drawn: the last drawing stays, and moves with the edits.
 */
export function annotate(session: Session, source: Source): () => void {
  const buffer = session.buffers[source]
  const stops = [followProblems, followMarks, followPointer].map((follow) => follow(session, source))
  return () => {
    for (const stop of stops) stop()
    buffer.dispatch({ effects: setMarks(buffer.state.doc, []) })
  }
}
