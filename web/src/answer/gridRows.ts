import type { Outcome, Report, RuleInfo } from '../engine/index.ts'
import { familyResults, ruleFamilies } from './families.ts'

/** A written rule, with the result that concerns each request. */
export interface GridRow {
  origin: number
  rule: RuleInfo
  family: number[]
  cells: number[]
}

export function gridRows(report: Report): GridRow[] {
  return [...ruleFamilies(report)].flatMap(([origin, family]) => {
    const rule = report.rules[origin]
    const cells = report.requests.map((_, request) => familyResults(report, family, request)[0] ?? -1)
    return rule ? [{ origin, rule, family, cells }] : []
  })
}

export function rowsNamed(rows: readonly GridRow[], search: string): GridRow[] {
  const wanted = search.trim().toLowerCase()
  return rows.filter(({ rule }) => `${rule.policy}/${rule.rule}`.toLowerCase().includes(wanted))
}

export function countOutcomes(report: Report, rows: readonly GridRow[]): Map<Outcome, number> {
  const counts = new Map<Outcome, number>()
  for (const index of rows.flatMap((row) => row.cells)) {
    const outcome = report.results[index]?.outcome
    if (outcome) counts.set(outcome, (counts.get(outcome) ?? 0) + 1)
  }
  return counts
}

/** The rows and the requests that have a result with this outcome. */
export function withOutcome(report: Report, rows: readonly GridRow[], outcome: Outcome | undefined) {
  const has = (index = -1) => !outcome || report.results[index]?.outcome === outcome
  const kept = rows.filter((row) => row.cells.some(has))
  const requests = [...report.requests.keys()].filter((request) => kept.some((row) => has(row.cells[request])))
  return { rows: kept, requests }
}
