import type { Admission, Range, Report } from '../../engine/index.ts'

export interface Decider {
  /** "guard/probes", as the engine names a mutation on the way. */
  name: string
  /** An index in `report.results`. */
  result: number
  at: Range | undefined
}

/** The rules that deny a request, or that leave its decision unknown. */
export function decidersOf(report: Report, request: number, { decidedBy = [] }: Admission): Decider[] {
  return decidedBy.map((ruleIndex) => {
    const { policy, rule, at } = report.rules[ruleIndex] ?? {}
    return { name: [policy, rule].filter(Boolean).join('/'), result: request * report.rules.length + ruleIndex, at }
  })
}
