import { batch, computed, type ReadonlySignal, signal } from '@preact/signals'
import { messageOf } from '../engine/errors.ts'
import type { Report, Scenario } from '../engine/index.ts'
import type { Connection } from './connection.ts'

/** Past this many results, traces are fetched one at a time. */
export const traceLimit = 18

/** A report with the texts that its ranges and edits refer to. */
export interface Answered {
  scenario: Scenario
  report: Report
}

/** Keeps a report in step with a scenario. One question is in flight at a time, always about the latest text. */
export class Evaluation {
  /** The newest report, whose problems are shown. */
  readonly latest = signal<Answered>()
  /** The newest report of texts that could be read, whose results are shown. */
  readonly readable = signal<Answered>()
  readonly failure = signal<string>()
  /** The results are about an earlier text, because the present one cannot be read. */
  readonly stale = computed(() => this.latest.value !== this.readable.value)
  readonly pending = computed(() => this.latest.value?.scenario !== this.#scenario.value)
  /** The engine is there, and has answered at least once. */
  readonly hasAnswered = signal(false)

  readonly #connection: Connection
  readonly #scenario: ReadonlySignal<Scenario>
  /** Stands for the run that is under way. A run that finds another here has been given up. */
  #running: symbol | undefined

  constructor(connection: Connection, scenario: ReadonlySignal<Scenario>) {
    this.#connection = connection
    this.#scenario = scenario
  }

  /** Evaluates until the report is about the present text. After a failure, this is the retry. */
  async run(): Promise<void> {
    if (this.#running) return
    const run = Symbol()
    this.#running = run
    this.failure.value = undefined
    for (let asked: Scenario | undefined; asked !== this.#scenario.peek(); ) {
      try {
        const engine = await this.#connection.engine()
        asked = this.#scenario.peek()
        const report = await engine.call('evaluate', { traceLimit }, asked)
        if (this.#running !== run) return
        this.#accept({ scenario: asked, report })
      } catch (error) {
        if (this.#running !== run) return
        asked ??= this.#scenario.peek()
        this.failure.value = messageOf(error)
      }
    }
    this.#running = undefined
  }

  /** Drops the answers, also one on its way, because they are about another scenario altogether. */
  forget(): void {
    this.#running = undefined
    this.latest.value = undefined
    this.readable.value = undefined
  }

  #accept(answered: Answered): void {
    batch(() => {
      this.failure.value = undefined
      this.hasAnswered.value = true
      this.latest.value = answered
      if (!answered.report.unreadable?.length) this.readable.value = answered
    })
  }
}
