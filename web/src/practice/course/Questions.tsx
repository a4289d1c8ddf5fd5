import { Text } from '../../ui/index.ts'
import { href, usePractice } from '../context.ts'
import { Page } from '../Page.tsx'
import { isSolved } from '../tracker.ts'
import { Ordinal } from './Ordinal.tsx'

export function QuestionList({ topic }: { topic: string }) {
  const { questions } = usePractice().course
  return (
    <ul class="practice-list question-list plain-list">
      {questions.map(
        ({ id, ask, ...question }, index) =>
          question.topic === topic && (
            <li key={id}>
              <Ordinal path={`question/${id}`} index={index} />
              <a class="list-title" href={href(`question/${id}`)}>
                <Text>{ask}</Text>
              </a>
            </li>
          ),
      )}
    </ul>
  )
}

export function QuestionsPage() {
  const { lessons, questions } = usePractice().course
  const open = questions.filter(({ id }) => !isSolved(`question/${id}`))
  const start = open[0] && (
    <a class="button primary" href={href(`question/${open[0].id}`)}>
      {open.length === questions.length ? 'Start with the first' : 'Go on with the next'}
    </a>
  )
  return (
    <Page title="Concept questions" actions={start}>
      <p class="lead">
        Multiple choice, each with a live scenario that proves its answer. You have got {questions.length - open.length}{' '}
        of {questions.length} right.
      </p>
      <div class="parts">
        {lessons.map(({ topic, title }) => (
          <section key={topic} class="stack">
            <h2>
              <Text>{title}</Text>
            </h2>
            <QuestionList topic={topic} />
          </section>
        ))}
      </div>
    </Page>
  )
}
