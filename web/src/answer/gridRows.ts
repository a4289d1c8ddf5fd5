import type { Report, RuleInfo } from '../engine/index.ts'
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
