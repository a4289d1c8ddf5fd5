import { useEffect } from 'preact/hooks'
import type { PracticeProps } from '../app/viewProps.ts'
import { loadData } from '../assets/index.ts'
import { adoptStyles } from '../ui/adoptStyles.ts'
import { Notice, useAsync } from '../ui/index.ts'
import { href, lessonOn, PracticeContext } from './context.ts'
import { ChallengePage } from './course/Challenge.tsx'
import { ChallengesPage } from './course/Challenges.tsx'
import { DifferencesPage } from './course/Differences.tsx'
import { LessonPage, NextLesson } from './course/Lesson.tsx'
import { QuestionsPage } from './course/Questions.tsx'
import { Sheet } from './course/Sheet.tsx'
import { ExamPage } from './exam/ExamPage.tsx'
import { DrillPage, NextDrill } from './exercise/DrillPage.tsx'
import { MapPage } from './map/MapPage.tsx'
import type { Course } from './model.ts'
import { NotFound, Waiting } from './Page.tsx'
import styles from './practice.css?text'
import { SuiteChallenge } from './suite/index.ts'
import { competenciesOf } from './syllabus.ts'
import { followProgress, saving, storageFailure } from './tracker.ts'

adoptStyles(styles)

/** Each door's own path is the first of the paths that are behind it. */
const doors = {
  Learn: ['', 'syllabus', 'lesson', 'challenges', 'challenge', 'differences', 'sheet'],
  Drill: ['next', 'drill', 'questions', 'question'],
  Exam: ['exam'],
}

function pageFor(path: string, course: Course) {
  const [kind, id, ...rest] = path.split('/')
  const lesson = lessonOn(course, id)
  const challenge = course.challenges.find((found) => found.id === id)
  const competency = competenciesOf(course).find((found) => found.id === id)
  const below = [id, ...rest].join('/')
  if (kind === '' || kind === 'syllabus') return <MapPage key={path} place={below} />
  if (kind === 'lesson' && lesson) return <LessonPage key={path} lesson={lesson} />
  if (path === 'lesson') return <NextLesson />
  if (kind === 'next') return <NextDrill key={path} scope={below} />
  if (kind === 'drill' || kind === 'question') return <DrillPage key={path} path={path} />
  if (kind === 'questions') return <QuestionsPage key={path} only={competency} />
  if (kind === 'challenges') return <ChallengesPage key={path} only={competency} />
  if (kind === 'challenge' && challenge?.suite)
    return <SuiteChallenge key={path} challenge={challenge} suite={challenge.suite} />
  if (kind === 'challenge' && challenge) return <ChallengePage key={path} challenge={challenge} />
  if (kind === 'exam') return <ExamPage position={Number(id)} />
  if (kind === 'differences') return <DifferencesPage />
  if (kind === 'sheet') return <Sheet />
  return <NotFound />
}

export function Practice({ path, ...surroundings }: PracticeProps) {
  const loading = useAsync(() => loadData<Course>('course'), [])
  const course = loading.value
  const [kind = ''] = path.split('/')
  useEffect(followProgress, [])
  return (
    <div class="practice stack" data-saving={saving.value}>
      <nav class="practice-nav" aria-label="Practice">
        {Object.entries(doors).map(([label, paths]) => (
          <a key={label} href={href(paths[0] ?? '')} aria-current={paths.includes(kind) ? 'page' : undefined}>
            {label}
          </a>
        ))}
      </nav>
      {storageFailure.value && (
        <Notice severity="warning">
          {storageFailure.value} You can go on practising, but new progress lasts only until this tab is closed or
          reloaded.
        </Notice>
      )}
      {course ? (
        <PracticeContext.Provider value={{ ...surroundings, course }}>{pageFor(path, course)}</PracticeContext.Provider>
      ) : (
        <Waiting on={loading} />
      )}
    </div>
  )
}
