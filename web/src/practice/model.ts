// Short names for the types that are generated from engine/practice.
export type {
  Course,
  CourseChallenge as Challenge,
  CourseDifference as Difference,
  CourseExhibit as Exhibit,
  CourseLesson as Lesson,
  CourseQuestion as Question,
  PracticeCase as Case,
  PracticeChoice as Choice,
  PracticeDrill as Drill,
  PracticeEvidence as Evidence,
  PracticeMark as Mark,
} from '../generated/types.ts'
