import { createContext } from 'preact'
import { useContext } from 'preact/hooks'
import type { PracticeProps } from '../app/viewProps.ts'
import type { Course, Lesson } from './model.ts'

interface Surroundings extends Omit<PracticeProps, 'path'> {
  course: Course
}

export const PracticeContext = createContext<Surroundings>(undefined as never)

export const usePractice = () => useContext(PracticeContext)

export const href = (path: string) => (path ? `#/practice/${path}` : '#/practice')

export const lessonOn = (course: Course, topic: string | undefined): Lesson | undefined =>
  course.lessons.find((lesson) => lesson.topic === topic)
