import type { Admission, Engine, Report, Result, ResultOptions } from '../engine/index.ts'
import { type Input, policyFiles } from './input.ts'
import type { Explained } from './results.ts'

/** All that `explain` may print about a scenario. */
export interface Answer {
  input: Input
  report: Report
  /** One of the report's results, with its trace and flips if `detailed`. */
  explain(result: Result, index: number, detailed: boolean): Promise<Explained>
  /** One of the report's admissions, with its diffs. */
  withDiffs(request: number): Promise<Admission>
}

export async function answerFor(engine: Engine, input: Input, { now, asWritten }: ResultOptions): Promise<Answer> {
  const { scenario } = input
  const options = { now, asWritten, files: policyFiles(input) }
  return {
    input,
    report: await engine.call('evaluate', { ...options, trace: false }, scenario),
    async explain(result, index, detailed) {
      if (!detailed) return result
      const traced = await engine.explain(scenario, index, options)
      const flips = await engine.flips(scenario, index, options)
      const statusFlips = result.status && (await engine.statusFlips(scenario, index, options))
      return { ...traced, flips, statusFlips }
    },
    withDiffs: (request) => engine.call('admission', { ...options, index: request }, scenario),
  }
}
