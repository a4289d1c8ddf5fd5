import type { Scenario } from '../engine/index.ts'
import type { Session } from '../playground/session.ts'
import { writeScenarioFile } from './scenarioFile.ts'

const keepAddressMs = 60_000

export function download(fileName: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }))
  Object.assign(document.createElement('a'), { href, download: fileName }).click()
  setTimeout(() => URL.revokeObjectURL(href), keepAddressMs)
}

export function downloadScenario(name: string, scenario: Scenario): void {
  const stem = name.match(/[\p{L}\p{N}]+/gu)?.join('-') ?? 'scenario'
  download(`${stem}.yaml`, 'application/yaml', writeScenarioFile(scenario))
}

/** The first policy's name. */
export function suggestedName(session: Session): string {
  return session.evaluation.readable.peek()?.report.rules[0]?.policy || 'scenario'
}
