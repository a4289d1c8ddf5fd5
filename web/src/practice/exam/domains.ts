// An exam's result by the curriculum's domains. An item's topic tells its domain, so none is stored.
import type { Course } from '../model.ts'
import type { Exam, ExamItem } from '../progress.ts'
import { onTopics, topicsOf } from '../syllabus.ts'

export interface PlacedItem extends ExamItem {
  /** Its place in the exam, counted from 1. */
  position: number
}

export interface DomainScore {
  title: string
  items: PlacedItem[]
  right: number
}

function scoreOf(title: string, items: PlacedItem[]): DomainScore {
  return { title, items, right: items.filter(({ right }) => right).length }
}

/** Every domain, asked about or not. Items on topics that the course lacks come last, so that all add up. */
export function scoresByDomain({ syllabus }: Course, exam: Exam): DomainScore[] {
  const items = exam.items.map((item, index) => ({ ...item, position: index + 1 }))
  const scores = syllabus.domains.map((domain) => scoreOf(domain.title, onTopics(items, topicsOf(domain))))
  const unplaced = items.filter((item) => !scores.some((score) => score.items.includes(item)))
  return unplaced.length > 0 ? [...scores, scoreOf('Other topics', unplaced)] : scores
}

/** The domain with the smallest share right, if anything was missed. Of equals, the one with most questions. */
export function weakest(scores: DomainScore[]): DomainScore | undefined {
  return scores
    .filter(({ items, right }) => right < items.length)
    .sort((a, b) => a.right / a.items.length - b.right / b.items.length || b.items.length - a.items.length)[0]
}
