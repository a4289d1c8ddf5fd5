import type { Report, RuleInfo } from '../engine/index.ts'
import { groupResults, ruleGroups } from './ruleGroups.ts'

/** A written rule, with the result that concerns each request. */
export interface GridRow {
  origin: number
  rule: RuleInfo
  group: number[]
  cells: number[]
}

export function gridRows(report: Report): GridRow[] {
  return [...ruleGroups(report)].flatMap(([origin, group]) => {
    const rule = report.rules[origin]
    const cells = report.requests.map((_, request) => groupResults(report, group, request)[0] ?? -1)
    return rule ? [{ origin, rule, group, cells }] : []
  })
}

export function rowsNamed(rows: readonly GridRow[], search: string): GridRow[] {
  const wanted = search.trim().toLowerCase()
  return rows.filter(({ rule }) => `${rule.policy}/${rule.rule}`.toLowerCase().includes(wanted))
}
