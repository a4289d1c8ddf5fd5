// What a run of drills keeps to: everything, a domain, a competency or one topic.
import { byNeed, inOrderOfNeed } from './mastery.ts'
import type { Course, Lesson } from './model.ts'
import type { Progress } from './progress.ts'
import { type Competency, competenciesOf, type Domain, onTopics, topicsOf } from './syllabus.ts'

export const domainScope = ({ id }: Domain) => `domain/${id}`
export const competencyScope = ({ id }: Competency) => `competency/${id}`

/** The page that draws an exercise from a scope. A topic's scope is its name, and the empty one has every topic. */
export const nextPath = (scope: string) => (scope ? `next/${scope}` : 'next')

/** The topic that most needs a drill, or undefined if the scope has none. */
export function neediestIn(scope: string, course: Course, progress: Progress): Lesson | undefined {
  const domain = course.syllabus.domains.find((found) => domainScope(found) === scope)
  const competency = competenciesOf(course).find((found) => competencyScope(found) === scope)
  if (scope === '') return byNeed(course, progress)[0]
  if (domain) return onTopics(byNeed(course, progress), topicsOf(domain))[0]
  // Whoever asks for a competency or a topic gets it, even if it needs the larger module.
  return inOrderOfNeed(onTopics(course.lessons, competency?.topics ?? [scope]), progress)[0]
}
