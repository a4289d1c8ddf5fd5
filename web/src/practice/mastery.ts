// What the learner knows, and what to ask next.
import type { Course, Lesson } from './model.ts'
import type { Answer, Progress } from './progress.ts'

/** This many right answers in a row master a topic. */
export const streakToMaster = 4

export type Level = 'missed' | 'new' | 'learning' | 'mastered'

/** The order in which topics are brought back. */
const ranksAfterLesson: Record<Level, number> = { missed: 0, new: 1, learning: 2, mastered: 5 }
const ranksBeforeLesson: Record<Level, number> = { missed: 0, new: 3, learning: 4, mastered: 5 }

export interface Mastery {
  level: Level
  /** Right answers since the last wrong one, up to streakToMaster. */
  streak: number
  lastAt: number
}

const answersOn = (progress: Progress, topic: string): Answer[] => progress.answers[topic] ?? []

export function masteryOf(progress: Progress, topic: string): Mastery {
  const answers = answersOn(progress, topic)
  const last = answers.at(-1)
  if (!last) return { level: 'new', streak: 0, lastAt: 0 }
  const streak = Math.min(answers.length - 1 - answers.findLastIndex(({ right }) => !right), streakToMaster)
  const level = streak === 0 ? 'missed' : streak < streakToMaster ? 'learning' : 'mastered'
  return { level, streak, lastAt: last.at }
}

const isLessonDone = (progress: Progress, topic: string) => progress.solved.includes(`lesson/${topic}`)

/**
 * Missed topics come first, and mastered ones last. Between them, those whose lesson is done go before the others.
 * Among equals, the one that has waited longest leads, and untried ones keep the order of the syllabus.
 */
export function inOrderOfNeed(lessons: Lesson[], progress: Progress): Lesson[] {
  const ranked = lessons.map((lesson) => {
    const { level, lastAt } = masteryOf(progress, lesson.topic)
    const ranks = isLessonDone(progress, lesson.topic) ? ranksAfterLesson : ranksBeforeLesson
    return { lesson, lastAt, rank: ranks[level] }
  })
  return ranked.sort((a, b) => a.rank - b.rank || a.lastAt - b.lastAt).map(({ lesson }) => lesson)
}

/** The topics of a mixed drill. One that needs the larger module is among them once the learner has taken it up. */
export function byNeed(course: Course, progress: Progress): Lesson[] {
  const isTakenUp = (topic: string) => isLessonDone(progress, topic) || answersOn(progress, topic).length > 0
  const mixed = course.lessons.filter(({ larger, topic }) => !larger || isTakenUp(topic))
  return inOrderOfNeed(mixed, progress)
}

/** Returns a number from 0 up to 1, as Math.random does. */
export type Random = () => number

const seeds = 1_000_000
const shareOfQuestions = 1 / 3

function oneOf<T>(items: readonly T[], random: Random): T | undefined {
  return items[Math.floor(random() * items.length)]
}

export function drillOn(lesson: Lesson, random: Random): string {
  return `drill/${Math.floor(random() * seeds)}/${oneOf(lesson.ideas, random)?.name}`
}

/** A concept question that was not answered rightly of late, and was not the last thing asked. */
export function questionOn(course: Course, progress: Progress, topic: string, random: Random): string | undefined {
  const answers = answersOn(progress, topic)
  const resting = answers.filter((answer) => answer.right || answer === answers.at(-1)).map(({ exercise }) => exercise)
  const questions = course.questions.filter((question) => question.topic === topic).map(({ id }) => `question/${id}`)
  return oneOf(
    questions.filter((path) => !resting.includes(path)),
    random,
  )
}

export function exerciseOn(course: Course, progress: Progress, lesson: Lesson, random: Random): string {
  return (random() < shareOfQuestions && questionOn(course, progress, lesson.topic, random)) || drillOn(lesson, random)
}
