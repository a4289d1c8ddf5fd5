import type { Report } from '../engine/index.ts'

function verdictsOf({ results, admissions }: Report): string {
  const ofResults = results.map(({ outcome, delivery, status }) => `${outcome} ${delivery} ${status}`)
  return [...ofResults, ...admissions.map(({ decision, afterwards }) => `${decision} ${afterwards?.length}`)].join()
}

/** Whether the texts with placeholders get another answer than the real ones. */
export const answerChanges = (real: Report, redacted: Report) => verdictsOf(real) !== verdictsOf(redacted)
