// Drills and concept questions in one shape, so that practice and the mock exam ask them alike.
import type { Scenario } from '../../engine/index.ts'
import type { Connection } from '../../playground/connection.ts'
import { markCases } from '../marking.ts'
import type { Choice, Course, Difference, Drill, Evidence, Exhibit, Question } from '../model.ts'

export interface Exercise {
  /** Its path in a link: "drill/7/kinds/spelling" or "question/plural-kind". */
  path: string
  topic: string
  form: Drill['form'] | 'question'
  ask: string
  options: Choice[]
  /** Every right option must be chosen. Otherwise one is enough. */
  several: boolean
  scenario: Scenario
  /** What it teaches, to show after the answer. */
  point: string
  drill?: Drill
  question?: Question
}

function fromDrill(path: string, drill: Drill): Exercise {
  const { topic, form, ask, choices, several = false, point, policy, request, cluster } = drill
  return { path, topic, form, ask, options: choices, several, point, drill, scenario: { policy, request, cluster } }
}

/** What happens with one option written into the policy: to the first request that it gets wrong, if there is one. */
async function tried(policy: string, { scenario, cases }: Exhibit, connection: Connection): Promise<Evidence> {
  const marks = await markCases(connection, { ...scenario, policy }, cases)
  const index = Math.max(
    marks.findIndex(({ met }) => !met),
    0,
  )
  const { reason = '', result } = marks[index] ?? {}
  const shown = { ...scenario, policy, request: cases[index]?.request ?? '' }
  return { scenario: shown, summary: reason, ...(reason === result?.summary && { outcome: result.outcome }) }
}

async function fromQuestion(path: string, question: Question, connection: Connection): Promise<Exercise> {
  const { topic, ask, why, exhibit, answer, policies = [] } = question
  const evidence = await Promise.all(policies.map((policy) => tried(policy, exhibit, connection)))
  const options = question.options.map((text, index) => ({
    text,
    right: index === answer,
    ...(evidence[index] && { evidence: evidence[index] }),
  }))
  return {
    path,
    topic,
    form: 'question',
    ask,
    options,
    several: false,
    point: why,
    scenario: exhibit.scenario,
    question,
  }
}

/** Resolves to undefined if this release has no such exercise. */
export async function loadExercise(
  path: string,
  course: Course,
  connection: Connection,
): Promise<Exercise | undefined> {
  const question = course.questions.find(({ id }) => path === `question/${id}`)
  if (question) return fromQuestion(path, question, connection)
  const [, seed, name] = /^drill\/(-?\d+)(?:\/(.+))?$/.exec(path) ?? []
  const idea = course.lessons.flatMap(({ ideas }) => ideas).find((known) => known.name === name)
  if (!seed || (name && !idea)) return undefined
  const engine = await connection.engine()
  return fromDrill(path, await engine.call('drill', { seed: BigInt(seed).toString(), ...(idea && { idea }) }))
}

/** The point on which guides and Kyverno disagree, if the exercise can turn on one. */
export function differenceOf({ drill, question }: Exercise, course: Course): Difference | undefined {
  return course.differences.find(({ id, ideas }) => (drill ? ideas?.includes(drill.idea) : id === question?.difference))
}

export function isRight({ several, options }: Exercise, chosen: readonly number[]): boolean {
  if (several) return options.every(({ right }, index) => right === chosen.includes(index))
  return chosen.some((index) => options[index]?.right)
}

/** What is chosen after the learner presses an option. */
export function toggled({ several, options }: Exercise, chosen: readonly number[], index: number): number[] {
  if (!several) return [index]
  if (chosen.includes(index)) return chosen.filter((other) => other !== index)
  return options[index]?.exclusive ? [index] : [...chosen.filter((other) => !options[other]?.exclusive), index]
}

/** The option whose evidence teaches most: one that was wrongly chosen, else one that was missed, else a right one. */
export function mostInstructive({ options }: Exercise, chosen: readonly number[]): number | undefined {
  const weight = (index: number) =>
    options[index]?.right ? Number(chosen.includes(index)) + 1 : chosen.includes(index) ? 0 : 3
  return [...options.keys()].filter((index) => options[index]?.evidence).sort((a, b) => weight(a) - weight(b))[0]
}
