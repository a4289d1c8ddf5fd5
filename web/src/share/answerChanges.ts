import type { Report } from '../engine/index.ts'

const verdictsOf = ({ results }: Report) => results.map(({ outcome, delivery }) => `${outcome} ${delivery}`).join()

/** Whether the texts with placeholders get another answer than the real ones. */
export const answerChanges = (real: Report, redacted: Report) => verdictsOf(real) !== verdictsOf(redacted)
