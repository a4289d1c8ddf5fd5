import type { Report } from '../engine/index.ts'
import type { AdviceProps } from './props.ts'

/** The indexes in `report.rules` of those that autogen did not make. */
export function writtenRules(report: Report): number[] {
  return report.rules.flatMap(({ origin }, index) => (origin === index ? [index] : []))
}

/**
 * Puts a request in the place of the one with that index, or at the end if there is none. It does
 * nothing if the user has typed since the report.
 */
export async function loadRequest(
  { session, scenario }: AdviceProps,
  put: { index: number; request: string },
  message: string,
): Promise<void> {
  const engine = await session.connection.engine()
  const request = await engine.call('putRequest', put, scenario)
  if (session.scenario.peek() === scenario) session.applyScenario({ ...scenario, request }, message)
  else session.message.value = { text: 'The text has changed or cannot be read, so the request was left as it is.' }
}
