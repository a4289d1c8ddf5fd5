// An answer with the verdicts of the real text, and the words of the text with placeholders.
// Searching the real words for secrets would miss one that a policy has decoded, cut or joined.

import { isDeepStrictEqual } from 'node:util'
import type { Admission, Engine, Problem, Redaction, Result, ResultOptions, Source, Step } from '../engine/index.ts'
import { answerChanges } from '../share/answerChanges.ts'
import { holdsSecrets } from '../share/placeholders.ts'
import { spans } from '../ui/spans.ts'
import { type Answer, answerFor } from './answer.ts'
import type { Input } from './input.ts'
import type { Explained } from './results.ts'

/** What was left out of an answer. */
export interface Secrets extends Pick<Redaction, 'replaced' | 'withheld'> {
  /** The link and the flips hold a scenario whose answer is not the one printed. Absent if there is no answer. */
  answerChanges?: boolean
}

export interface Printable extends Answer {
  secrets?: Secrets
}

interface Flags {
  'include-secrets'?: boolean
  'as-written'?: boolean
  now?: string
}

const howToSee = 'which is left out. Add `--include-secrets` to see it.'
const concealedReason = `The reason rests on a secret, ${howToSee}`

/** The answer for some input, without its secrets unless they are asked for. */
export async function printable(engine: Engine, input: Input, flags: Flags): Promise<Printable> {
  const options = { now: flags.now, asWritten: flags['as-written'] }
  const real = await answerFor(engine, input, options)
  return flags['include-secrets'] ? real : withoutSecrets(engine, real, options)
}

async function withoutSecrets(engine: Engine, real: Answer, options: ResultOptions): Promise<Printable> {
  const redaction = await engine.call('redact', {}, real.input.scenario)
  if (!holdsSecrets(redaction)) return real
  const { scenario, replaced, withheld } = redaction
  const redacted = await answerFor(engine, { ...real.input, scenario }, options)
  const { requests, rules } = redacted.report
  const linesUp = requests.length === real.report.requests.length && rules.length === real.report.rules.length
  const problems = real.report.problems.map((problem) => concealProblem(problem, real, redacted, withheld))
  const hasAnswer = real.report.results.length > 0
  const isToldAlike = real.report.admissions.map((truth, request) => {
    const counterpart = linesUp ? redacted.report.admissions[request] : undefined
    return counterpart !== undefined && isDeepStrictEqual(courseOf(counterpart), courseOf(truth))
  })
  const admissions = real.report.admissions.map((truth, request) =>
    isToldAlike[request] ? (redacted.report.admissions[request] ?? {}) : courseOnly(truth),
  )
  return {
    input: redacted.input,
    report: { ...real.report, ...(linesUp && { requests, rules }), admissions, problems },
    secrets: { replaced, withheld, ...(hasAnswer && { answerChanges: answerChanges(real.report, redacted.report) }) },
    async explain(result, index, detailed) {
      const counterpart = linesUp ? redacted.report.results[index] : undefined
      const truth = detailed ? await engine.explain(real.input.scenario, index, options) : result
      const told = counterpart && (await redacted.explain(counterpart, index, detailed))
      return told && isDeepStrictEqual(verdictsOf(told), verdictsOf(truth)) ? told : verdictsOnly(truth)
    },
    withDiffs: async (request) => (isToldAlike[request] ? redacted.withDiffs(request) : (admissions[request] ?? {})),
  }
}

function verdictsOf({ outcome, delivery, at, status, statusAt, trace }: Result) {
  const ofStep = ({ verdict, children }: Step): unknown => [verdict, children?.map(ofStep)]
  return [
    outcome,
    delivery,
    at?.line,
    status,
    statusAt?.line,
    trace?.wouldBe,
    trace?.stages.map(({ state, step }) => [state, step && ofStep(step)]),
  ]
}

/** Fields are named one by one, so that a new one stays out until it is known to be safe. */
function verdictsOnly(result: Result): Explained {
  const { request, ruleIndex, policyKind, policy, rule, outcome, delivery, at, status, statusAt, secondary, trace } =
    result
  const names = { request, ruleIndex, policyKind, policy, rule }
  const brief = { ...names, outcome, delivery, status, summary: concealedReason, at, statusAt, secondary }
  if (!trace) return brief
  const stages = trace.stages.map(({ name, label, state, deciding }) => ({ name, label, state, deciding }))
  return { ...brief, trace: { stages, recorded: trace.recorded }, flips: [] }
}

/** Where a request stops and how it ends, without a word of what is in it. */
function courseOf({ decision, decidedBy, way, afterwards, warnings, notes }: Admission) {
  const stops = way?.map(({ by, summary, again, dropped }) => ({ by, summary, again, dropped }))
  const written = afterwards?.map(({ by, summary }) => ({ by, summary }))
  return { decision, decidedBy, way: stops, written, warnings: warnings?.length, notes: notes?.map(({ code }) => code) }
}

/** The object, the diffs, the message, the warnings and what is written afterwards stay out. */
function courseOnly(admission: Admission): Admission {
  const { decision, decidedBy, way } = courseOf(admission)
  const text = `What becomes of this request rests on a secret, ${howToSee}`
  return { decision, decidedBy, way, notes: [{ code: 'rests-on-secret', text }] }
}

function concealProblem(problem: Problem, real: Answer, redacted: Answer, withheld: Source[]): Problem {
  const { code, source, line } = problem
  const onItsLine = (other: Problem) => other.code === code && other.source === source && other.line === line
  const position = real.report.problems.filter(onItsLine).indexOf(problem)
  const counterpart = redacted.report.problems.filter(onItsLine)[position]
  // An edit that was worked out among placeholders may not fit the file.
  if (counterpart)
    return isDeepStrictEqual(counterpart.fixes, problem.fixes) ? counterpart : { ...counterpart, fixes: undefined }
  const message = withheld.includes(source)
    ? withoutQuotations(problem.message, real.input.scenario[source])
    : `The message rests on a secret, ${howToSee}`
  return { ...problem, message, fixes: undefined }
}

/** For a message about a text that was not read, and so can only be quoted as it is written. */
function withoutQuotations(message: string, text: string): string {
  const squeezed = (words: string) => words.replace(/[\s…]/g, '')
  const written = squeezed(text)
  const isQuotation = (code: string) => /[\p{L}\p{N}]/u.test(code) && written.includes(squeezed(code))
  return spans(message)
    .filter((span) => span.code && isQuotation(span.text))
    .reduce((rest, span) => rest.replaceAll(span.text, '…'), message)
}
