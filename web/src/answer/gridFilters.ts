import type { Report, Result } from '../engine/index.ts'
import { outcomes, statuses } from '../ui/index.ts'
import type { Look } from '../ui/look.ts'
import type { GridRow } from './gridRows.ts'

/** Picks the results that have one outcome, or one status. */
export interface GridFilter {
  field: 'outcome' | 'status'
  value: string
  look: Look
}

const filtersOn = (field: GridFilter['field'], looks: Record<string, Look>): GridFilter[] =>
  Object.entries(looks).map(([value, look]) => ({ field, value, look }))

const filters = [...filtersOn('outcome', outcomes), ...filtersOn('status', statuses)]

const fits = (result: Result | undefined, { field, value }: GridFilter) => result?.[field] === value

/** The filters that some cell fits, and the chosen one even if none does. */
export function countAnswers(report: Report, rows: readonly GridRow[], chosen?: GridFilter) {
  const results = rows.flatMap((row) => row.cells).map((index) => report.results[index])
  return filters
    .map((filter) => ({ filter, amount: results.filter((result) => fits(result, filter)).length }))
    .filter(({ filter, amount }) => amount > 0 || filter === chosen)
}

/** The rows and the requests that have a result which fits. */
export function fitting(report: Report, rows: readonly GridRow[], filter: GridFilter | undefined) {
  const has = (index = -1) => !filter || fits(report.results[index], filter)
  const kept = rows.filter((row) => row.cells.some(has))
  const requests = [...report.requests.keys()].filter((request) => kept.some((row) => has(row.cells[request])))
  return { rows: kept, requests }
}
