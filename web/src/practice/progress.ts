// The stored form of a learner's progress, described in docs/practice.md. Times are milliseconds since 1970.
import type { Attempt } from '../workspace/protocol.ts'

const version = 1
/** More than mastery needs, so that questions that were asked lately can wait their turn. */
const answersKept = 10
const scoresKept = 20

export interface Answer {
  /** The exercise, as its path in a link. */
  exercise: string
  right: boolean
  at: number
}

export interface ExamItem {
  exercise: string
  topic: string
  chosen: number[]
  flagged: boolean
  /** Set when the exam is handed in. */
  right?: boolean
}

export interface Exam {
  startedAt: number
  endsAt: number
  finishedAt?: number
  items: ExamItem[]
  /** The topics that were not drawn from, because the larger module could not be had. */
  leftOut?: string[]
}

export interface Score {
  /** When the exam was started. */
  at: number
  right: number
  of: number
}

export interface Progress {
  version: typeof version
  /** The latest answers on each topic, oldest first. */
  answers: Record<string, Answer[]>
  /** Lessons, challenges and concept questions, as their paths in a link. */
  solved: string[]
  scores: Score[]
  /** The exam in hand, or the last one. */
  exam?: Exam | undefined
  /** Oldest first. Each stays until it is undone. */
  resets?: Reset[] | undefined
}

/** What a reset took away. */
export interface Reset {
  at: number
  progress: Omit<Progress, 'resets'>
  attempts: Attempt[]
}

export const noProgress: Progress = { version, answers: {}, solved: [], scores: [] }

type Check = (value: unknown) => boolean

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
const text: Check = (value) => typeof value === 'string'
const flag: Check = (value) => typeof value === 'boolean'
const whole: Check = Number.isSafeInteger
const optional = (check: Check) => (value: unknown) => value === undefined || check(value)
const listOf = (check: Check) => (value: unknown) => Array.isArray(value) && value.every(check)
const shape = (fields: Record<string, Check>) => (value: unknown) =>
  isObject(value) && Object.entries(fields).every(([name, check]) => check(value[name]))

const isAnswers = listOf(shape({ exercise: text, right: flag, at: whole }))
const isItem = shape({ exercise: text, topic: text, chosen: listOf(whole), flagged: flag, right: optional(flag) })
const isExam = shape({
  startedAt: whole,
  endsAt: whole,
  finishedAt: optional(whole),
  items: listOf(isItem),
  leftOut: optional(listOf(text)),
})
const learned: Record<string, Check> = {
  version: (value) => value === version,
  answers: (value) => isObject(value) && Object.values(value).every(isAnswers),
  solved: listOf(text),
  scores: listOf(shape({ at: whole, right: whole, of: whole })),
  exam: optional(isExam),
}
const isAttempt = shape({ exercise: text, policy: text, request: text, cluster: text })
const isReset = shape({ at: whole, progress: shape(learned), attempts: listOf(isAttempt) })
const isProgress = shape({ ...learned, resets: optional(listOf(isReset)) })

/** Throws a message for the user rather than guess, so that what cannot be read is never written over. */
export function parseProgress(stored: unknown): Progress {
  if (stored === undefined) return noProgress
  if (isObject(stored) && Number(stored.version) > version) {
    throw new Error('The practice progress is from a newer version of whymatch. Update or reload whymatch.')
  }
  if (!isProgress(stored)) throw new Error('The practice progress is damaged and cannot be read.')
  return stored as Progress
}

function latest<T extends { at: number }>(entries: T[], kept: number): T[] {
  const unique = new Map(entries.map((entry) => [JSON.stringify(entry, Object.keys(entry).sort()), entry]))
  return [...unique.values()].sort((a, b) => a.at - b.at).slice(-kept)
}

/** Adding the same thing twice changes nothing, so an import or a failed write can be repeated. */
export function withAdded(progress: Progress, added: Partial<Progress>): Progress {
  const answers = new Map(Object.entries(progress.answers))
  for (const [topic, more] of Object.entries(added.answers ?? {})) {
    answers.set(topic, latest([...(answers.get(topic) ?? []), ...more], answersKept))
  }
  return {
    ...progress,
    answers: Object.fromEntries(answers),
    solved: [...new Set([...progress.solved, ...(added.solved ?? [])])],
    scores: latest([...progress.scores, ...(added.scores ?? [])], scoresKept),
    exam: progress.exam ?? added.exam,
  }
}

/** For an import. Nothing that is here is replaced. */
export function mergeProgress(here: unknown, imported: unknown): Progress {
  const own = parseProgress(here)
  const other = parseProgress(imported)
  const resets = new Map([...(other.resets ?? []), ...(own.resets ?? [])].map((reset) => [reset.at, reset]))
  return withResets(
    withAdded(own, other),
    [...resets.values()].sort((a, b) => a.at - b.at),
  )
}

function withResets({ resets: _, ...progress }: Progress, resets: Reset[]): Progress {
  return resets.length > 0 ? { ...progress, resets } : progress
}

export function hasProgress({ answers, solved, scores, exam }: Progress): boolean {
  return Object.keys(answers).length + solved.length + scores.length > 0 || exam !== undefined
}

export function afterReset({ resets = [], ...progress }: Progress, attempts: Attempt[], at: number): Progress {
  return withResets(noProgress, [...resets, { at, progress, attempts }])
}

/** What was learned since the reset stays. */
export function withResetUndone(progress: Progress, undone: Reset): Progress {
  const others = progress.resets?.filter(({ at }) => at !== undone.at) ?? []
  return withResets(withAdded(progress, undone.progress), others)
}
