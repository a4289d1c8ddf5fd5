import { helpURL, release } from '../../assets/index.ts'
import { count, plainText, Text } from '../../ui/index.ts'
import { href, usePractice } from '../context.ts'
import { masteryOf } from '../mastery.ts'
import type { Lesson } from '../model.ts'
import { Page } from '../Page.tsx'
import { isSolved, progress } from '../tracker.ts'
import { MasteryMeter } from './MasteryMeter.tsx'
import { Ordinal } from './Ordinal.tsx'
import { ResetProgress } from './ResetProgress.tsx'

function Start({ path, title, figure, children }: { path: string; title: string; figure: string; children: string }) {
  return (
    <a class="start card" href={href(path)}>
      <strong>{title}</strong>
      <span>
        <Text>{children}</Text>
      </span>
      <span class="start-figure">{figure}</span>
    </a>
  )
}

function Starts() {
  const { lessons, challenges } = usePractice().course
  const { scores, exam } = progress.value
  const open = lessons.filter(({ topic }) => !isSolved(`lesson/${topic}`))
  const next = open[0] ?? lessons[0]
  const at = (level: string) => lessons.filter(({ topic }) => masteryOf(progress.value, topic).level === level)
  const missed = at('missed').filter(({ larger }) => !larger).length
  const solved = challenges.filter(({ id }) => isSolved(`challenge/${id}`)).length
  const score = scores.at(-1)
  const lastExam = score ? `Last time: ${score.right} of ${score.of}` : 'Not taken yet'
  return (
    <div class="starts">
      <Start
        path={`lesson/${next?.topic}`}
        title={
          open.length === lessons.length
            ? 'Start the course'
            : open.length > 0
              ? 'Go on with the course'
              : 'Read the course again'
        }
        figure={`${lessons.length - open.length} of ${lessons.length} lessons done`}
      >
        {next?.title ?? ''}
      </Start>
      <Start path="next" title="Drill" figure={`${at('mastered').length} of ${lessons.length} topics mastered`}>
        {missed > 0
          ? `${count(missed, 'missed topic')} will come first.`
          : 'New scenarios without end, marked by the engine.'}
      </Start>
      <Start path="challenges" title="Take a challenge" figure={`${solved} of ${challenges.length} solved`}>
        Write or repair a rule, against requests that you cannot see.
      </Start>
      <Start path="exam" title="Sit a mock exam" figure={exam && !exam.finishedAt ? 'In progress' : lastExam}>
        Against the clock, with a review at the end.
      </Start>
    </div>
  )
}

function TopicRow({ lesson, index }: { lesson: Lesson; index: number }) {
  const path = `lesson/${lesson.topic}`
  return (
    <li>
      <Ordinal path={path} index={index} />
      <a class="list-title" href={href(path)}>
        <Text>{lesson.title}</Text>
      </a>
      <MasteryMeter topic={lesson.topic} />
      <a class="button small" href={href(`next/${lesson.topic}`)} aria-label={`Drill: ${plainText(lesson.title)}`}>
        Drill
      </a>
    </li>
  )
}

export function Overview() {
  const { lessons } = usePractice().course
  const parts = [...new Set(lessons.map(({ competency }) => competency))]
  return (
    <Page title="Learn what a rule selects">
      <p class="lead">
        Predict, see the real answer with its reason, change it and see again. This covers resource selection, which is
        one part of the Kyverno Certified Associate (KCA) exam. Answers follow {release}.
      </p>
      <Starts />
      <div class="parts">
        {parts.map((part) => (
          <section key={part} class="stack">
            <h2 class="eyebrow">{part}</h2>
            <ul class="practice-list plain-list">
              {lessons.map(
                (lesson, index) =>
                  lesson.competency === part && <TopicRow key={lesson.topic} lesson={lesson} index={index} />,
              )}
            </ul>
          </section>
        ))}
      </div>
      <ResetProgress />
      <p class="muted">
        No question here comes from an exam or a question bank. <a href={helpURL('practice.md')}>How practice works</a>
      </p>
    </Page>
  )
}
