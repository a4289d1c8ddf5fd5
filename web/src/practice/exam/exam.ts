// The mock exam as changes to the stored progress, which is all the state that it has.
import { byNeed, drillOn, questionOn, type Random } from '../mastery.ts'
import type { Course } from '../model.ts'
import { type Exam, type ExamItem, noProgress, type Progress, withAdded } from '../progress.ts'

export const examMinutes = 30
export const examLength = 20

function shuffled<T>(items: readonly T[], random: Random): T[] {
  return items
    .map((item) => ({ item, place: random() }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item)
}

/** One exercise a topic: half of them concept questions, and half drills. */
export function newExam(course: Course, progress: Progress, now: number, random: Random): Exam {
  const items = shuffled(byNeed(course, progress).slice(0, examLength), random).map((lesson, index) => ({
    exercise: (index % 2 === 0 && questionOn(course, noProgress, lesson.topic, random)) || drillOn(lesson, random),
    topic: lesson.topic,
    chosen: [],
    flagged: false,
  }))
  return { startedAt: now, endsAt: now + examMinutes * 60_000, items }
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
  const answers = items
    .filter(({ chosen }) => chosen.length > 0)
    .map(({ topic, exercise, right }) => [topic, [{ exercise, right, at: finishedAt }]])
  return withAdded(
    { ...progress, exam: { ...exam, items, finishedAt } },
    {
      answers: Object.fromEntries(answers),
      scores: [{ at: exam.startedAt, right: marks.filter(Boolean).length, of: items.length }],
    },
  )
}

/** "29:59" */
export function clock(milliseconds: number): string {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000))
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`
}
