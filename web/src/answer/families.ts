import type { Report } from '../engine/index.ts'

/** Past this many pairs of a written rule and a request, the results are a grid. */
const handful = 6

/** For each written rule, in order, the indexes in `report.rules` of itself and of its autogen variants. */
export function ruleFamilies(report: Report): Map<number, number[]> {
  const families = new Map<number, number[]>()
  for (const [index, { origin }] of report.rules.entries())
    families.set(origin, [...(families.get(origin) ?? []), index])
  return families
}

/** The indexes of a family's results for one request, led by the one that concerns it. */
export function familyResults(report: Report, family: readonly number[], request: number): number[] {
  const isSecondary = (index: number) => Number(report.results[index]?.secondary ?? false)
  return family.map((rule) => request * report.rules.length + rule).sort((a, b) => isSecondary(a) - isSecondary(b))
}

export function needsGrid(report: Report): boolean {
  return report.rules.filter((rule, index) => rule.origin === index).length * report.requests.length > handful
}
