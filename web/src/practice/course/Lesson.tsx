import { useLayoutEffect } from 'preact/hooks'
import { Icon, Text } from '../../ui/index.ts'
import { href, usePractice } from '../context.ts'
import type { Lesson } from '../model.ts'
import { Page, Waiting } from '../Page.tsx'
import { SideBySide } from '../SideBySide.tsx'
import { nextPath } from '../scope.ts'
import { SuiteWorkbench } from '../suite/index.ts'
import { nextLesson, onTopics, placeOf } from '../syllabus.ts'
import { Tick } from '../Tick.tsx'
import { isSolved, progress, progressKnown } from '../tracker.ts'
import { redirect } from '../visit.ts'
import { ChallengeRows } from './Challenges.tsx'
import { DifferenceList } from './Differences.tsx'
import { DocsLink } from './DocsLink.tsx'
import { LessonTable } from './LessonTable.tsx'
import { QuestionList } from './Questions.tsx'
import { Trail } from './Trail.tsx'
import { Workbench } from './Workbench.tsx'

function Onward({ lesson }: { lesson: Lesson }) {
  const { lessons } = usePractice().course
  const index = lessons.indexOf(lesson)
  const [previous, next] = [lessons[index - 1], lessons[index + 1]]
  return (
    <>
      {previous && (
        <a class="button quiet" href={href(`lesson/${previous.topic}`)}>
          Previous
        </a>
      )}
      <a class="button" href={href(nextPath(lesson.topic))}>
        Drill this topic
      </a>
      <a
        class={isSolved(`lesson/${lesson.topic}`) ? 'button primary' : 'button'}
        href={href(next ? `lesson/${next.topic}` : 'exam')}
      >
        {next ? 'Next lesson' : 'On to the mock exam'} <Icon name="arrow" />
      </a>
    </>
  )
}

/** The lesson's own challenges, and the way to the rest of its competency. */
function Further({ lesson }: { lesson: Lesson }) {
  const { course } = usePractice()
  const { competency } = placeOf(course, lesson.topic)
  const own = onTopics(course.challenges, [lesson.topic])
  const hasOthers = onTopics(course.challenges, competency.topics).length > own.length
  return (
    <section class="stack">
      <h2>Go further</h2>
      {own.length > 0 && <ChallengeRows challenges={own} />}
      <ul class="lesson-further stack plain-list">
        {hasOthers && (
          <li>
            <a href={href(`challenges/${competency.id}`)}>
              <Text>{`All challenges: ${competency.title}`}</Text>
            </a>
          </li>
        )}
        <li>
          <DocsLink competency={competency}>
            <Text>{`Kyverno’s docs: ${competency.title}`}</Text>
          </DocsLink>
        </li>
      </ul>
    </section>
  )
}

/** Opens the lesson to go on with, as soon as the progress is known. */
export function NextLesson() {
  const { course } = usePractice()
  const known = progressKnown.value
  useLayoutEffect(() => {
    const lesson = nextLesson(course, progress.peek().solved) ?? course.lessons[0]
    if (known) redirect(`lesson/${lesson?.topic}`)
  }, [known])
  return <Waiting />
}

export function LessonPage({ lesson }: { lesson: Lesson }) {
  const { course } = usePractice()
  const differences = onTopics(course.differences, [lesson.topic])
  const position = `Lesson ${course.lessons.indexOf(lesson) + 1} of ${course.lessons.length}`
  return (
    <Page
      title={lesson.title}
      eyebrow={<Trail topic={lesson.topic}>{position}</Trail>}
      actions={<Onward lesson={lesson} />}
      class="lesson-page"
    >
      <div class="lesson">
        <div class="prose stack">
          {lesson.paragraphs.map((paragraph) => (
            <p key={paragraph}>
              <Text>{paragraph}</Text>
            </p>
          ))}
          {lesson.table && <LessonTable rows={lesson.table} />}
        </div>
        <div class="stack">
          {lesson.suite ? <SuiteWorkbench lesson={lesson} suite={lesson.suite} /> : <Workbench lesson={lesson} />}
          {isSolved(`lesson/${lesson.topic}`) && (
            <p class="lesson-done">
              <Tick right label="" /> Lesson done
            </p>
          )}
        </div>
      </div>
      {lesson.translations && (
        <section class="stack">
          <h2>Old and new, side by side</h2>
          {lesson.translations.map(({ point, before, after }) => (
            <div key={point} class="translation stack">
              <p>
                <Text>{point}</Text>
              </p>
              <SideBySide before={before} after={after} />
            </div>
          ))}
        </section>
      )}
      {differences.length > 0 && (
        <section class="stack">
          <h2>Where study guides and Kyverno differ</h2>
          <DifferenceList differences={differences} />
        </section>
      )}
      <div class="lesson-after">
        <section class="stack">
          <h2>Check yourself</h2>
          <QuestionList topics={[lesson.topic]} />
        </section>
        <Further lesson={lesson} />
      </div>
      <div class="row lesson-foot">
        <Onward lesson={lesson} />
      </div>
    </Page>
  )
}
