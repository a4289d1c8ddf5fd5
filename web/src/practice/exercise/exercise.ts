// Drills and concept questions in one shape, so that practice and the mock exam ask them alike.
import type { Result, Scenario } from '../../engine/index.ts'
import type { Connection } from '../../playground/connection.ts'
import { type OutcomeName, outcomes } from '../../ui/outcomes.ts'
import { failureOf, markCases, predictions, predicts } from '../marking.ts'
import type { Case, Course, Difference, Drill, Exhibit, Mark, Question } from '../model.ts'

/** What the engine found, to show after the answer. */
interface Evidence {
  scenario: Scenario
  summary: string
  outcome: OutcomeName | undefined
}

export interface Option {
  right: boolean
  /** An option is a sentence, with or without an outcome that it explains, or else a piece of YAML. */
  text?: string
  outcome?: OutcomeName
  yaml?: string
  /** It cannot be chosen together with another. */
  exclusive?: boolean
  evidence?: Evidence | undefined
}

export interface Exercise {
  /** Its path in a link: "drill/7/kinds/spelling" or "question/plural-kind". */
  path: string
  topic: string
  form: Drill['form'] | 'question'
  ask: string
  options: Option[]
  scenario: Scenario
  /** What it teaches, to show after the answer. */
  point: string
  drill?: Drill
  question?: Question
  /** The engine's answer to a prediction. */
  result?: Result | undefined
}

type Posed = Pick<Exercise, 'ask' | 'options' | 'result'>

async function predict(drill: Drill, connection: Connection): Promise<Posed> {
  const [mark = { met: false }] = await markCases(connection, drill, drill.cases)
  const options = predictions.map((outcome) => ({
    outcome,
    text: outcomes[outcome].meaning,
    right: predicts(outcome, mark),
  }))
  return { ask: 'What is the outcome?', options, result: mark.result }
}

function evidenceOf(scenario: Scenario, mark: Mark | undefined): Evidence {
  return { scenario, summary: mark?.result?.summary ?? '', outcome: mark?.result?.outcome }
}

async function pick(drill: Drill, connection: Connection): Promise<Posed> {
  const marks = await markCases(connection, drill, drill.cases)
  const options = drill.cases.map(({ title, request }, index): Option => {
    const evidence = evidenceOf({ policy: drill.policy, request, cluster: drill.cluster }, marks[index])
    return { text: title, right: evidence.outcome === 'applies', evidence }
  })
  const none = { text: 'None of them.', exclusive: true, right: !options.some(({ right }) => right) }
  return { ask: 'Which requests does the policy apply to? Choose all.', options: [...options, none] }
}

function shortfall(broken: Case, mark: Mark): string {
  return mark.result?.outcome === 'invalid-policy' ? mark.result.summary : `${failureOf(broken, mark)} ${broken.title}`
}

async function choose({ blocks = [], cases, cluster, request }: Drill, connection: Connection): Promise<Posed> {
  const options = blocks.map(async ({ selection, policy }): Promise<Option> => {
    const marks = await markCases(connection, { policy, request, cluster }, cases)
    const failed = marks.findIndex(({ met }) => !met)
    const [broken, mark] = [cases[failed], marks[failed]]
    const scenario = { policy, request: broken?.request ?? request, cluster }
    const summary = broken && mark ? shortfall(broken, mark) : 'It meets the need.'
    return { yaml: selection, right: !broken, evidence: { scenario, summary, outcome: undefined } }
  })
  return { ask: 'Which of these meets the need?', options: await Promise.all(options) }
}

async function fromDrill(path: string, seed: string, idea: string, connection: Connection): Promise<Exercise> {
  const drill = await (await connection.engine()).call('drill', { seed, idea })
  const { topic, form, point, policy, request, cluster } = drill
  const posed = await { predict, pick, choose }[form](drill, connection)
  return { path, topic, form, point, drill, scenario: { policy, request, cluster }, ...posed }
}

/** What happens with one option written into the policy: to the first request that it gets wrong, if there is one. */
async function tried(policy: string, { scenario, cases }: Exhibit, connection: Connection): Promise<Evidence> {
  const marks = await markCases(connection, { ...scenario, policy }, cases)
  const index = Math.max(
    marks.findIndex(({ met }) => !met),
    0,
  )
  return evidenceOf({ ...scenario, policy, request: cases[index]?.request ?? '' }, marks[index])
}

async function fromQuestion(path: string, question: Question, connection: Connection): Promise<Exercise> {
  const { topic, ask, why, exhibit, answer, policies = [] } = question
  const evidence = await Promise.all(policies.map((policy) => tried(policy, exhibit, connection)))
  const options = question.options.map((text, index) => ({ text, right: index === answer, evidence: evidence[index] }))
  return { path, topic, form: 'question', ask, options, point: why, scenario: exhibit.scenario, question }
}

/** Resolves to undefined if this release has no such exercise. */
export async function loadExercise(
  path: string,
  course: Course,
  connection: Connection,
): Promise<Exercise | undefined> {
  const question = course.questions.find(({ id }) => path === `question/${id}`)
  if (question) return fromQuestion(path, question, connection)
  const [, seed, idea = ''] = /^drill\/(-?\d+)(?:\/(.+))?$/.exec(path) ?? []
  const known = idea === '' || course.lessons.some(({ ideas }) => ideas.includes(idea))
  return seed && known ? fromDrill(path, BigInt(seed).toString(), idea, connection) : undefined
}

/** The point on which guides and Kyverno disagree, if the exercise can turn on one. */
export function differenceOf({ drill, question }: Exercise, course: Course): Difference | undefined {
  return course.differences.find(({ id, ideas }) => (drill ? ideas?.includes(drill.idea) : id === question?.difference))
}

export function isRight({ form, options }: Exercise, chosen: readonly number[]): boolean {
  if (form === 'pick') return options.every(({ right }, index) => right === chosen.includes(index))
  return chosen.some((index) => options[index]?.right)
}

/** What is chosen after the learner presses an option. */
export function toggled({ form, options }: Exercise, chosen: readonly number[], index: number): number[] {
  if (form !== 'pick') return [index]
  if (chosen.includes(index)) return chosen.filter((other) => other !== index)
  return options[index]?.exclusive ? [index] : [...chosen.filter((other) => !options[other]?.exclusive), index]
}

/** The option whose evidence teaches most: one that was wrongly chosen, else one that was missed, else a right one. */
export function mostInstructive({ options }: Exercise, chosen: readonly number[]): number | undefined {
  const weight = (index: number) =>
    options[index]?.right ? Number(chosen.includes(index)) + 1 : chosen.includes(index) ? 0 : 3
  return [...options.keys()].filter((index) => options[index]?.evidence).sort((a, b) => weight(a) - weight(b))[0]
}
