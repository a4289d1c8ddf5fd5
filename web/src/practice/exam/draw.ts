// Domains share an exam's questions by the curriculum's weights, a domain's competencies take
// turns, and so do a competency's topics. So how many lessons a competency has makes no difference.
import type { Random } from '../mastery.ts'
import type { Course, Lesson } from '../model.ts'
import type { ExamItem } from '../progress.ts'
import { type Domain, onTopics } from '../syllabus.ts'

/** The lightest domain, which is a tenth of the curriculum, gets four. */
export const examLength = 40

const seeds = 1_000_000

export interface Share {
  domain: Domain
  /** The lessons of each competency that has any. */
  taught: Lesson[][]
  questions: number
}

/** Whole numbers that add up to `total`. What rounding down leaves over goes to the largest remainders. */
function apportioned(total: number, weights: number[]): number[] {
  const sum = weights.reduce((a, b) => a + b, 0)
  if (sum === 0) return weights
  const exact = weights.map((weight) => (total * weight) / sum)
  const leftOver = exact.reduce((left, share) => left - Math.floor(share), total)
  const roundedUp = [...exact.entries()]
    .sort(([, a], [, b]) => (b % 1) - (a % 1))
    .slice(0, leftOver)
    .map(([index]) => index)
  return exact.map((share, index) => Math.floor(share) + Number(roundedUp.includes(index)))
}

/** How many questions each domain gets. One that has no lesson gets none. */
export function shares({ syllabus, lessons }: Course): Share[] {
  const domains = syllabus.domains.map((domain) => ({
    domain,
    taught: domain.competencies.map(({ topics }) => onTopics(lessons, topics)).filter((found) => found.length > 0),
  }))
  const weights = domains.map(({ domain, taught }) => (taught.length > 0 ? domain.weight : 0))
  const questions = apportioned(examLength, weights)
  return domains.map((share, index) => ({ ...share, questions: questions[index] ?? 0 }))
}

function shuffled<T>(items: readonly T[], random: Random): T[] {
  return items
    .map((item) => ({ item, place: random() }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item)
}

/** Gives the items in a random order, and then again in that order, without end. */
function takingTurns<T>(items: readonly T[], random: Random): () => T {
  const order = shuffled(items, random)
  let turn = 0
  return () => order[turn++ % order.length] as T
}

function lessonsFor({ taught, questions }: Share, random: Random): Lesson[] {
  const competencies = taught.map((lessons) => takingTurns(lessons, random))
  const nextCompetency = takingTurns(competencies, random)
  return Array.from({ length: questions }, () => nextCompetency()())
}

/** A topic's exercises, of which none comes twice. */
class Stock {
  readonly #questions: string[]
  readonly #nextIdea: () => Lesson['ideas'][number]
  #unusedIdeas: number
  #seed: number

  constructor({ topic, ideas }: Lesson, { questions }: Course, random: Random) {
    const paths = questions.filter((question) => question.topic === topic).map(({ id }) => `question/${id}`)
    this.#questions = shuffled(paths, random)
    this.#nextIdea = takingTurns(ideas, random)
    this.#unusedIdeas = ideas.length
    this.#seed = Math.floor(random() * seeds)
  }

  /** Two drills on one idea are much alike, so an idea returns only when all else is used up. */
  take(wanted: 'question' | 'drill'): string {
    const question = wanted === 'question' || this.#unusedIdeas <= 0 ? this.#questions.pop() : undefined
    if (question) return question
    this.#unusedIdeas--
    return `drill/${this.#seed++}/${this.#nextIdea().name}`
  }
}

/** About half are concept questions, and the others drills. */
export function drawItems(course: Course, random: Random): ExamItem[] {
  const stocks = new Map<Lesson, Stock>()
  const lessons = shares(course).flatMap((share) => lessonsFor(share, random))
  return shuffled(lessons, random).map((lesson, index) => {
    const stock = stocks.get(lesson) ?? new Stock(lesson, course, random)
    stocks.set(lesson, stock)
    const exercise = stock.take(index % 2 === 0 ? 'question' : 'drill')
    return { exercise, topic: lesson.topic, chosen: [], flagged: false }
  })
}
