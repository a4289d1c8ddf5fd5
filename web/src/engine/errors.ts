import { target } from '../assets/index.ts'
import type { Report } from './api.ts'

/** A failure of the engine itself, as opposed to a problem with a scenario. */
export class EngineError extends Error {
  override readonly name = 'EngineError'

  /** engine-unavailable: it could not be fetched or started. engine-stopped: it hung or died in a call. */
  constructor(
    readonly code: 'engine-unavailable' | 'engine-stopped',
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options)
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

export function failureReport({ code, message }: EngineError): Report {
  const at = { source: 'policy', line: 1, column: 1, endLine: 1, endColumn: 1 } as const
  return {
    version: 1,
    target,
    results: [],
    admissions: [],
    problems: [{ severity: 'error', code, message, ...at }],
    requests: [],
    rules: [],
  }
}
