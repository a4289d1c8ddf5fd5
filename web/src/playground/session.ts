import { batch, computed, type ReadonlySignal, signal } from '@preact/signals'
import { TextBuffer } from '../editor/buffer.ts'
import type { Edit, Fix, Range, Report, Scenario, Severity, Source } from '../engine/index.ts'
import { sources } from '../engine/sources.ts'
import type { Picked } from '../link/index.ts'
import type { Connection } from './connection.ts'
import { Evaluation } from './evaluation.ts'
import { choiceOf, indexOf, Selection } from './selection.ts'
import { type About, type Snapshot, setAside } from './snapshots.ts'
import { blank, bySource, sameScenario } from './sources.ts'

export type { About }

export interface Message {
  text: string
  severity?: Severity
  action?: { label: string; run: () => void }
}

export interface SessionOptions {
  about?: About | undefined
  /** The rule whose result is shown first. */
  rule?: string | undefined
}

/** One scenario being edited and answered. A page can hold any number. */
export class Session {
  readonly connection: Connection
  readonly buffers: Record<Source, TextBuffer>
  readonly scenario: ReadonlySignal<Required<Scenario>> = computed(() =>
    bySource((source) => this.buffers[source].text.value),
  )
  readonly evaluation: Evaluation
  readonly selection: Selection
  readonly about = signal<About>()
  /** The texts that were displaced by opening others. */
  readonly earlier = signal<readonly Snapshot[]>([])
  /** The text differs from what was last opened. */
  readonly edited = computed(() => !this.#opened.value || !sameScenario(this.#opened.value, this.scenario.value))
  /** Shown until it is dismissed or the text changes. */
  readonly message = signal<Message>()
  /** The places that the user is pointing at from the answer. */
  readonly pointed = signal<readonly Range[]>([])
  readonly clusterOpen = signal(false)
  /** The result that the user chose, by its present position, for a link. */
  readonly picked = computed((): Picked | undefined => {
    const choice = this.selection.choice.value
    const report = this.evaluation.readable.value?.report
    return choice && report ? choiceOf(report, indexOf(report, choice) ?? -1) : choice
  })

  readonly #opened = signal<Scenario>()
  /** The texts that hold the user's work from another tab or visit, or from `earlier`, and have no other copy. */
  #resumed: readonly Source[] = []
  #lastNamed: string | undefined
  readonly #stops: (() => void)[]

  constructor(connection: Connection, scenario: Scenario, { about, rule }: SessionOptions = {}) {
    this.connection = connection
    this.buffers = bySource((source) => new TextBuffer(scenario[source] ?? ''))
    this.evaluation = new Evaluation(connection, this.scenario)
    this.selection = new Selection(this.evaluation, rule)
    this.about.value = about
    this.#opened.value = this.scenario.peek()
    this.#stops = [
      this.scenario.subscribe(() => this.#textChanged()),
      this.selection.follow(connection),
      this.evaluation.latest.subscribe((latest) => latest && this.#showNamedRule(latest.report)),
      ...sources.map((source) =>
        this.buffers[source].overwrites.subscribe(() => {
          if (this.#resumed.includes(source)) this.#keepResumed(this.scenario.peek())
        }),
      ),
      // An example's lesson says nothing of a policy that was pasted over it.
      this.buffers.policy.overwrites.subscribe((times) => {
        if (times > 0 && this.about.peek()?.example) this.about.value = undefined
      }),
      ...sources.map((source) =>
        this.buffers[source].visited.subscribe((at) => at && this.selection.selectAt(source, at.line)),
      ),
    ]
  }

  /** Shows another scenario. What it displaces stays in `earlier`. */
  open(scenario: Scenario, about?: About): void {
    this.restore({ scenario, about, edited: false })
  }

  snapshot(): Snapshot {
    const report = this.evaluation.readable.peek()?.report
    return {
      scenario: this.scenario.peek(),
      about: this.about.peek(),
      subject: report?.rules[0]?.policy,
      requestTitle: report?.requests[0]?.title,
      takenAt: Date.now(),
      edited: this.edited.peek(),
    }
  }

  /** The same as `open`, for texts that may be the user's own work. */
  restore({ scenario, about, edited }: Snapshot): void {
    const displaced = this.snapshot()
    this.markResumed([])
    batch(() => {
      for (const source of sources) this.buffers[source].replace(scenario[source] ?? '')
      if (displaced.scenario !== this.scenario.peek()) this.#startAfresh()
      this.about.value = about
      this.markResumed(edited ? sources : [])
      this.#opened.value = edited ? undefined : this.scenario.peek()
      this.earlier.value = setAside(displaced, this.earlier.peek(), this.scenario.peek())
    })
  }

  /** The present scenario goes to `earlier` before changes remove a substantial part of one of these texts. */
  markResumed(resumed: readonly Source[]): void {
    const scenario = this.scenario.peek()
    const keep = () => this.#keepResumed(scenario)
    this.#resumed = resumed
    for (const source of sources) this.buffers[source].guard(resumed.includes(source) ? keep : undefined)
  }

  forgetEarlier(): void {
    const forgotten = this.earlier.peek()
    this.earlier.value = []
    const undo = () => {
      this.earlier.value = [...this.earlier.peek(), ...forgotten]
      this.message.value = undefined
    }
    this.message.value = { text: 'The earlier texts are forgotten.', action: { label: 'Undo', run: undo } }
  }

  /** Makes edits that are relative to the present texts, as one step to undo. With a title, it says so and offers Undo. */
  applyEdits(edits: readonly Edit[], title?: string): void {
    this.#change(title, (source, buffer) => buffer.edit(edits.filter((edit) => edit.source === source)))
  }

  /** The same, for a change that is given as the resulting scenario. */
  applyScenario(scenario: Scenario, title?: string): void {
    this.#change(title, (source, buffer) => buffer.replace(scenario[source] ?? ''))
  }

  /** Applies a fix only to the texts that it was made for: anywhere else its places would be wrong. */
  applyFix(fix: Fix, madeFor: Scenario): void {
    if (sameScenario(madeFor, this.scenario.peek())) this.applyEdits(fix.edits, fix.title)
    else this.message.value = { text: 'The text has changed since that fix was worked out, so it was not applied.' }
  }

  /** Selects a result by its position, also before there is a report. */
  pick(picked: Picked | undefined): void {
    if (picked) this.selection.choice.value = { policy: '', writtenRule: '', ...picked }
  }

  /** Puts the cursor at a place, opening the drawer if it is there. */
  goTo(range: Range): void {
    if (range.source === 'cluster') this.clusterOpen.value = true
    requestAnimationFrame(() => this.buffers[range.source].goTo(range))
  }

  dispose(): void {
    for (const stop of this.#stops) stop()
  }

  #textChanged(): void {
    this.message.value = undefined
    if (this.pointed.peek().length > 0) this.pointed.value = []
    void this.evaluation.run()
  }

  /** A pasted denial or report leads to its rule, which stays selected for the manifest that follows. */
  #showNamedRule({ rules, namedRule }: Report): void {
    const named = rules[namedRule ?? -1]
    const written = named && rules[named.origin]
    const key = written && JSON.stringify([written.policy, written.rule])
    if (written && key !== this.#lastNamed) {
      this.selection.choice.value = {
        request: 0,
        origin: written.origin,
        policy: written.policy,
        writtenRule: written.rule,
      }
      this.pointed.value = written.at ? [written.at] : []
    }
    this.#lastNamed = key
  }

  /** Whoever pastes over them may not know that they are there, and Undo ends with the tab. */
  #keepResumed(scenario: Scenario): void {
    this.markResumed([])
    this.earlier.value = setAside({ ...this.snapshot(), scenario, edited: true }, this.earlier.peek(), blank)
  }

  #startAfresh(): void {
    this.evaluation.forget()
    this.selection.select(undefined)
    this.clusterOpen.value = false
    for (const source of sources) this.buffers[source].rewind()
  }

  #change(title: string | undefined, change: (source: Source, buffer: TextBuffer) => void): void {
    const before = this.scenario.peek()
    batch(() => {
      for (const source of sources) change(source, this.buffers[source])
    })
    const changed = sources.filter((source) => before[source] !== this.scenario.peek()[source])
    if (changed.includes('cluster')) this.clusterOpen.value = true
    const undo = () =>
      batch(() => {
        for (const source of changed) this.buffers[source].undo()
      })
    if (title && changed.length > 0) this.message.value = { text: title, action: { label: 'Undo', run: undo } }
  }
}
