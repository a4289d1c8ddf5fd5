import { useRef, useState } from 'preact/hooks'
import { Icon, Text } from '../../ui/index.ts'
import { href, usePractice } from '../context.ts'
import type { Choice, Lesson } from '../model.ts'
import { Page } from '../Page.tsx'
import { SideBySide } from '../SideBySide.tsx'
import { SuiteWorkbench } from '../suite/index.ts'
import { isSolved } from '../tracker.ts'
import { useAttempt } from '../useAttempt.ts'
import { DifferenceList } from './Differences.tsx'
import { LessonTask } from './LessonTask.tsx'
import { Prediction, PredictionVerdict } from './Prediction.tsx'
import { QuestionList } from './Questions.tsx'
import { TaskScenario } from './TaskScenario.tsx'

function Table({ rows: [headings = [], ...rows] }: { rows: string[][] }) {
  const cells = (row: string[], Cell: 'th' | 'td') =>
    row.map((text) => (
      <Cell key={text}>
        <Text>{text}</Text>
      </Cell>
    ))
  return (
    <table class="practice-table">
      <thead>
        <tr>{cells(headings, 'th')}</tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row[0]}>{cells(row, 'td')}</tr>
        ))}
      </tbody>
    </table>
  )
}

function Workbench({ lesson }: { lesson: Lesson }) {
  const { exhibit } = lesson
  const { session, changed } = useAttempt(`lesson/${lesson.topic}`, exhibit.scenario, exhibit.cases[0]?.want.of)
  // Once it has been shown, the answer stays, also when the text is back at its start.
  const resumed = useRef(false)
  resumed.current ||= changed
  const [prediction, setPrediction] = useState<{ choice: Choice | undefined }>()
  const concealed = !resumed.current && !prediction
  return (
    <div class="stack">
      {lesson.before && <SideBySide before={lesson.before} after={concealed ? exhibit.excerpt : undefined} />}
      <section class="task card stack">
        {concealed && <Prediction lesson={lesson} onPredict={(choice) => setPrediction({ choice })} />}
        {prediction && <PredictionVerdict exhibit={exhibit} predicted={prediction.choice} />}
        {!concealed && <LessonTask lesson={lesson} session={session} />}
      </section>
      <TaskScenario session={session} start={exhibit.scenario} title={lesson.title} concealed={concealed} />
    </div>
  )
}

export function LessonPage({ lesson }: { lesson: Lesson }) {
  const { course } = usePractice()
  const index = course.lessons.indexOf(lesson)
  const [previous, next] = [course.lessons[index - 1], course.lessons[index + 1]]
  const differences = course.differences.filter(({ topic }) => topic === lesson.topic)
  const onward = (
    <>
      {previous && (
        <a class="button quiet" href={href(`lesson/${previous.topic}`)}>
          Previous
        </a>
      )}
      <a class="button" href={href(`next/${lesson.topic}`)}>
        Drill this topic
      </a>
      <a
        class={isSolved(`lesson/${lesson.topic}`) ? 'button primary' : 'button'}
        href={href(next ? `lesson/${next.topic}` : 'challenges')}
      >
        {next ? 'Next lesson' : 'On to the challenges'} <Icon name="arrow" />
      </a>
    </>
  )
  return (
    <Page
      title={lesson.title}
      eyebrow={`Lesson ${index + 1} of ${course.lessons.length} · ${lesson.competency}`}
      actions={onward}
      class="lesson-page"
    >
      <div class="lesson">
        <div class="prose stack">
          {lesson.paragraphs.map((paragraph) => (
            <p key={paragraph}>
              <Text>{paragraph}</Text>
            </p>
          ))}
          {lesson.table && <Table rows={lesson.table} />}
        </div>
        {lesson.suite ? <SuiteWorkbench lesson={lesson} suite={lesson.suite} /> : <Workbench lesson={lesson} />}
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
      <section class="stack">
        <h2>Check yourself</h2>
        <QuestionList topic={lesson.topic} />
      </section>
      <div class="row lesson-foot">{onward}</div>
    </Page>
  )
}
