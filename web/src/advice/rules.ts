import type { Engine, Report } from '../engine/index.ts'
import type { AdviceProps } from './props.ts'

/** The indexes in `report.rules` of those that autogen did not make. */
export function writtenRules(report: Report): number[] {
  return report.rules.flatMap(({ origin }, index) => (origin === index ? [index] : []))
}

/** Puts the request text that the engine writes in the editor, unless the user has typed since the report. */
export async function loadRequest(
  { session, scenario }: AdviceProps,
  message: string,
  write: (engine: Engine) => Promise<string>,
): Promise<void> {
  const request = await write(await session.connection.engine())
  if (session.scenario.peek() === scenario) session.applyScenario({ ...scenario, request }, message)
  else session.message.value = { text: 'The text has changed or cannot be read, so the request was left as it is.' }
}
