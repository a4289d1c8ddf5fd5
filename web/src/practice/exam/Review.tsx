import type { ComponentChildren } from 'preact'
import { count, Text } from '../../ui/index.ts'
import { href, lessonOn, usePractice } from '../context.ts'
import { Page } from '../Page.tsx'
import type { Exam } from '../progress.ts'
import { Tick } from '../Tick.tsx'
import { progress } from '../tracker.ts'
import { DomainScores } from './DomainScores.tsx'
import { type DomainScore, scoresByDomain } from './domains.ts'
import { LeftOut } from './LeftOut.tsx'

const earlierShown = 5

function Questions({ score: { title, items } }: { score: DomainScore }) {
  const { course } = usePractice()
  return (
    <section class="stack">
      <h3 class="eyebrow">{title}</h3>
      <ul class="practice-list plain-list">
        {items.map(({ position, right = false, topic, chosen, flagged }) => (
          <li key={position}>
            <Tick right={right} />
            <a class="list-title" href={href(`exam/${position}`)}>
              {position}. <Text>{lessonOn(course, topic)?.title ?? topic}</Text>
            </a>
            {flagged && <span class="muted">Flagged</span>}
            {chosen.length === 0 && <span class="muted">Blank</span>}
          </li>
        ))}
      </ul>
    </section>
  )
}

export function Review({ exam, children }: { exam: Exam; children: ComponentChildren }) {
  const { course } = usePractice()
  const { items, startedAt, endsAt, finishedAt = endsAt } = exam
  const minutes = Math.max(1, Math.round((finishedAt - startedAt) / 60_000))
  const scores = scoresByDomain(course, exam)
  const earlier = progress.value.scores
    .filter(({ at }) => at < startedAt)
    .slice(-earlierShown)
    .map(({ right, of }) => `${right} of ${of}`)
  const actions = (
    <>
      <a class="button" href={href('next')}>
        Drill what you missed
      </a>
      {children}
    </>
  )
  return (
    <Page
      title={`${items.filter(({ right }) => right).length} of ${items.length} right`}
      eyebrow="Mock exam"
      actions={actions}
    >
      <p class="lead">
        {finishedAt >= endsAt ? 'The time ran out.' : `Handed in after ${count(minutes, 'minute')}.`}
        {earlier.length > 0 && ` Your earlier scores, newest last: ${earlier.join(', ')}.`}
      </p>
      <LeftOut exam={exam} />
      <DomainScores scores={scores} />
      <div>
        <h2>Every question</h2>
        <p class="muted">Open one for its answer, its reason and its scenario.</p>
      </div>
      <div class="exam-review">
        {scores.map((score) => score.items.length > 0 && <Questions key={score.title} score={score} />)}
      </div>
    </Page>
  )
}
