// The course as the syllabus divides it: domains, their competencies, and the lessons of those.
import type { Course, Lesson } from './model.ts'

export type Domain = Course['syllabus']['domains'][number]
export type Competency = Domain['competencies'][number]

export const competenciesOf = (course: Course): Competency[] =>
  course.syllabus.domains.flatMap(({ competencies }) => competencies)

export const topicsOf = (domain: Domain): string[] => domain.competencies.flatMap(({ topics }) => topics)

/** How much of a domain the course teaches, from 0 to 100. */
export const percentTaught = ({ covered, weight }: Domain): number => (100 * covered) / weight

/** Those lessons, questions, challenges or differences that are on one of the topics. */
export const onTopics = <Item extends { topic: string }>(items: Item[], topics: string[]): Item[] =>
  items.filter(({ topic }) => topics.includes(topic))

export function placeOf(course: Course, topic: string): { domain: Domain; competency: Competency } {
  for (const domain of course.syllabus.domains) {
    const competency = domain.competencies.find(({ topics }) => topics.includes(topic))
    if (competency) return { domain, competency }
  }
  throw new Error(`The syllabus lacks the topic ${topic}.`)
}

/** The first open lesson after the one that was solved last. Those that were skipped come up at the end. */
export function nextLesson({ lessons }: Course, solved: string[]): Lesson | undefined {
  const paths = lessons.map(({ topic }) => `lesson/${topic}`)
  const latest = paths.indexOf(solved.findLast((path) => paths.includes(path)) ?? '')
  const inTurn = [...lessons.slice(latest + 1), ...lessons]
  return inTurn.find(({ topic }) => !solved.includes(`lesson/${topic}`))
}
