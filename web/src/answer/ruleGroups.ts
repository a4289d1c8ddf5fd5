import type { Report } from '../engine/index.ts'

/** Past this many pairs of a written rule and a request, the results are a grid. */
const handful = 6

/** For each written rule, in order, the indexes in `report.rules` of itself and of its autogen variants. */
export function ruleGroups(report: Report): Map<number, number[]> {
  const groups = new Map<number, number[]>()
  for (const [index, { origin }] of report.rules.entries()) groups.set(origin, [...(groups.get(origin) ?? []), index])
  return groups
}

/** The indexes of a group's results for one request, led by the one that concerns it. */
export function groupResults(report: Report, group: readonly number[], request: number): number[] {
  const isSecondary = (index: number) => Number(report.results[index]?.secondary ?? false)
  return group.map((rule) => request * report.rules.length + rule).sort((a, b) => isSecondary(a) - isSecondary(b))
}

export function needsGrid(report: Report): boolean {
  return report.rules.filter((rule, index) => rule.origin === index).length * report.requests.length > handful
}
