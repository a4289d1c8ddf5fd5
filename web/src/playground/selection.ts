import { batch, computed, effect, signal } from '@preact/signals'
import { groupResults, needsGrid, ruleGroups } from '../answer/ruleGroups.ts'
import { messageOf } from '../engine/errors.ts'
import type { Range, Report, Result, Scenario, Source } from '../engine/index.ts'
import type { Connection } from './connection.ts'
import type { Evaluation } from './evaluation.ts'

/** Names a result in a way that survives edits: by its written rule's name, or else by its position. */
export interface Choice {
  request: number
  origin: number
  policy: string
  writtenRule: string
  /** Absent for "whichever variant concerns the request". */
  variant?: string
}

export function choiceOf(report: Report, index: number): Choice | undefined {
  const result = report.results[index]
  const origin = result && report.rules[result.ruleIndex]?.origin
  if (!result || origin === undefined) return undefined
  const { request, policy, rule, secondary } = result
  return {
    request,
    origin,
    policy,
    writtenRule: report.rules[origin]?.rule ?? rule,
    ...(secondary && { variant: rule }),
  }
}

export function indexOf(report: Report, choice: Choice): number | undefined {
  const groups = ruleGroups(report)
  const isNamed = (origin: number) =>
    report.rules[origin]?.policy === choice.policy && report.rules[origin]?.rule === choice.writtenRule
  const group = groups.get([choice.origin, ...groups.keys()].find(isNamed) ?? choice.origin)
  if (!group || choice.request >= report.requests.length) return undefined
  const results = groupResults(report, group, choice.request)
  return results.find((index) => report.results[index]?.rule === choice.variant) ?? results[0]
}

export interface Cursor {
  line: number
  column: number
}

/** The last request that starts before the cursor, or -1. Columns count only where requests share a line. */
function requestAt({ requests }: Report, { line, column }: Cursor): number {
  return requests.findLastIndex(({ at }, index) => {
    if (at?.line !== line) return at !== undefined && at.line < line
    return at.column <= column || requests[index - 1]?.at?.endLine !== line
  })
}

/** The result that the editors mark and that advice is about. */
export class Selection {
  /** An index in the readable report. In a grid there is none until the user picks a cell. */
  readonly index = computed(() => {
    const report = this.#evaluation.readable.value?.report
    if (!report) return undefined
    const choice = this.choice.value
    return (choice && indexOf(report, choice)) ?? this.#firstIndex(report)
  })

  /** The request that menus and the map work on: the selected result's, or else the one at the cursor. */
  readonly request = computed(() => {
    const report = this.#evaluation.readable.value?.report
    if (!report) return 0
    const selected = report.results[this.index.value ?? -1]
    return selected?.request ?? this.#heldRequest.value ?? Math.max(0, requestAt(report, this.#cursor.value))
  })

  /** The selected result with its trace, and the texts it is about. It lags while the trace is fetched. */
  readonly explained = signal<{ scenario: Scenario; result: Result }>()

  /** The rule whose result is shown first. */
  readonly featured: string | undefined
  /** What the user picked. It can be set before there is a report that has it. */
  readonly choice = signal<Choice>()
  readonly #evaluation: Evaluation
  readonly #cursor = signal<Cursor>({ line: 1, column: 1 })
  readonly #heldRequest = signal<number>()

  constructor(evaluation: Evaluation, featured?: string) {
    this.#evaluation = evaluation
    this.featured = featured
  }

  select(index: number | undefined): void {
    const report = this.#evaluation.readable.peek()?.report
    this.choice.value = report && index !== undefined ? choiceOf(report, index) : undefined
  }

  /** The cursor was put at a place in the request text. */
  moveCursor(cursor: Cursor): void {
    batch(() => {
      this.#cursor.value = cursor
      this.#heldRequest.value = undefined
    })
  }

  /** An edit carried the cursor along. */
  shiftCursor(cursor: Cursor): void {
    this.#cursor.value = cursor
  }

  /** Stays on a request that is about to be rewritten, wherever that carries the cursor. */
  holdRequest(): void {
    this.#heldRequest.value = this.request.peek()
  }

  /** Moves to the request or the rule that is written on a line, and keeps the other of the two. */
  selectAt(source: Source, line: number): void {
    const report = this.#evaluation.readable.peek()?.report
    const now = report?.results[this.index.peek() ?? -1]
    if (!report || !now || this.#evaluation.stale.peek()) return
    const before = report.rules[now.ruleIndex]?.origin
    const starts = ({ at }: { at?: Range }) => at?.source === source && at.line <= line
    const request = source === 'request' ? requestAt(report, { ...this.#cursor.peek(), line }) : now.request
    const origin =
      source === 'policy' ? report.rules.findLastIndex((rule, index) => rule.origin === index && starts(rule)) : before
    const group = ruleGroups(report).get(origin ?? -1)
    if (group && request >= 0 && (request !== now.request || origin !== before))
      this.select(groupResults(report, group, request)[0])
  }

  /** Keeps `explained` up to date until the returned function is called. */
  follow(connection: Connection): () => void {
    return effect(() => {
      const answered = this.#evaluation.readable.value
      const index = this.index.value ?? -1
      const result = answered?.report.results[index]
      if (!answered || !result || result.trace) {
        this.explained.value = answered && result && { scenario: answered.scenario, result }
        return undefined
      }
      let wanted = true
      const { scenario } = answered
      connection
        .engine()
        .then((engine) => engine.explain(scenario, index))
        .then(
          (traced) => {
            if (wanted) this.explained.value = { scenario, result: traced }
          },
          (error: unknown) => {
            if (wanted) this.#evaluation.failure.value = messageOf(error)
          },
        )
      return () => {
        wanted = false
      }
    })
  }

  #firstIndex(report: Report): number | undefined {
    const featured = report.results.findIndex((result) => result.rule === this.featured)
    if (featured >= 0) return featured
    const [group] = ruleGroups(report).values()
    return group && report.results.length > 0 && !needsGrid(report) ? groupResults(report, group, 0)[0] : undefined
  }
}
