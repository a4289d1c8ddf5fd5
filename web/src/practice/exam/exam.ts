// The mock exam as changes to the stored progress, which is all the state that it has.
import type { Random } from '../mastery.ts'
import type { Course } from '../model.ts'
import { type Exam, type ExamItem, type Progress, withAdded } from '../progress.ts'
import { drawItems } from './draw.ts'

export const examMinutes = 60

/** `leftOut` are topics that cannot be asked about just now. */
export function newExam(course: Course, leftOut: string[], now: number, random: Random): Exam {
  const lessons = course.lessons.filter(({ topic }) => !leftOut.includes(topic))
  const items = drawItems({ ...course, lessons }, random)
  return { startedAt: now, endsAt: now + examMinutes * 60_000, items, ...(leftOut.length > 0 && { leftOut }) }
}

/** An exam that another tab has started meanwhile is not replaced. */
export function withStarted(progress: Progress, exam: Exam): Progress {
  return progress.exam && progress.exam.finishedAt === undefined ? progress : { ...progress, exam }
}

/** Another tab may have handed the exam in, or started the next. */
function isOpen(stored: Exam | undefined, exam: Exam): stored is Exam {
  return stored?.startedAt === exam.startedAt && stored.finishedAt === undefined
}

export function withItem(progress: Progress, exam: Exam, index: number, changed: Partial<ExamItem>): Progress {
  if (!isOpen(progress.exam, exam)) return progress
  const items = progress.exam.items.map((item, at) => (at === index ? { ...item, ...changed } : item))
  return { ...progress, exam: { ...progress.exam, items } }
}

/** A question that was left blank costs its mark, but says nothing about its topic. */
export function handedIn(progress: Progress, exam: Exam, marks: readonly boolean[], now: number): Progress {
  if (!isOpen(progress.exam, exam)) return progress
  const finishedAt = Math.min(now, exam.endsAt)
  const items = exam.items.map((item, index) => ({ ...item, right: marks[index] ?? false }))
  const answered = items.filter(({ chosen }) => chosen.length > 0)
  // The misses come last, so that a topic with one counts as missed.
  answered.sort((a, b) => Number(b.right) - Number(a.right))
  const score = { at: exam.startedAt, right: marks.filter(Boolean).length, of: items.length }
  return answered.reduce(
    (state, { topic, exercise, right }) =>
      withAdded(state, { answers: { [topic]: [{ exercise, right, at: finishedAt }] } }),
    withAdded({ ...progress, exam: { ...exam, items, finishedAt } }, { scores: [score] }),
  )
}

/** "29:59" */
export function clock(milliseconds: number): string {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000))
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`
}
