// The public interface of dist/engine.js. The build copies this file into the package's types.

import type { EvaluateOptions, Flip, Report, Result } from '../generated/types.ts'

export type {
  Admission,
  Afterward,
  Decision,
  Delivery,
  DiffLine,
  Edit,
  EvaluateOptions,
  Fix,
  Flip,
  Note,
  Origin,
  Outcome,
  Problem,
  Range,
  Report,
  Result,
  Scenario,
  Severity,
  Source,
  Status,
  Step,
  Stop,
  Trace,
  Writer,
} from '../generated/types.ts'

/** Fetches and starts the engine. It rejects with an error that says why, and can be called again. */
export declare function load(options?: LoadOptions): Promise<PublicEngine>

/** A scenario as a caller gives it. */
export interface ScenarioInput {
  policy: string
  request: string
  cluster?: string
}

export interface Progress {
  /** The core comes first. The full module follows when a scenario needs CEL, Pod Security or x509_decode. */
  module: 'core' | 'full'
  /** Bytes so far and in all, after decompression. */
  loaded: number
  total: number
}

export interface LoadOptions {
  /** The folder that holds the site's files. The default is the folder of engine.js. */
  baseURL?: string | URL
  onProgress?: (progress: Progress) => void
  /** Milliseconds after which a call counts as hung. The default grows with the size of the texts. */
  timeout?: number
}

export interface TimeOptions {
  /** The time that the time functions see, in RFC 3339. The default is the real time. */
  now?: string
}

/** Give `explain` and the flips the same as `evaluate`, so that they are about the same answer. */
export interface ResultOptions extends TimeOptions {
  /** Leaves out all that the API server adds, as Kyverno's CLI does. Mutations still feed later rules. */
  asWritten?: boolean
}

export interface Drill extends Required<ScenarioInput> {
  topic: string
}

export interface PublicEngine {
  /** Resolves for any three strings: bad input, and a failure of the engine itself, are problems. */
  evaluate(scenario: ScenarioInput, options?: EvaluateOptions): Promise<Report>
  /** One result of the scenario's report, with its trace. */
  explain(scenario: ScenarioInput, index: number, options?: ResultOptions): Promise<Result>
  /** Small changes to the scenario, each confirmed to give that result another outcome. */
  flips(scenario: ScenarioInput, index: number, options?: ResultOptions): Promise<Flip[]>
  /** Changes to the request, each confirmed to give that result another status: "It would pass if…". */
  statusFlips(scenario: ScenarioInput, index: number, options?: ResultOptions): Promise<Flip[]>
  /** A generated practice scenario, the same for the same integer. */
  drill(seed: number | bigint): Promise<Drill>
  /** Ends the engine's thread. Calls that are waiting, and later ones, reject. */
  dispose(): void
}
