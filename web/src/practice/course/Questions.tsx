import { Text } from '../../ui/index.ts'
import { href, usePractice } from '../context.ts'
import { Page } from '../Page.tsx'
import { onTopics } from '../syllabus.ts'
import { isSolved } from '../tracker.ts'
import { ByDomain } from './ByDomain.tsx'
import { Ordinal } from './Ordinal.tsx'
import { Tally } from './Tally.tsx'

export function QuestionList({ topics }: { topics: string[] }) {
  const { questions } = usePractice().course
  return (
    <ul class="practice-list plain-list">
      {onTopics(questions, topics).map(({ id, ask }, index) => (
        <li key={id}>
          <Ordinal path={`question/${id}`} index={index} />
          <a class="list-title" href={href(`question/${id}`)}>
            <Text>{ask}</Text>
          </a>
        </li>
      ))}
    </ul>
  )
}

export function QuestionsPage() {
  const { questions } = usePractice().course
  const paths = questions.map(({ id }) => `question/${id}`)
  const open = paths.find((path) => !isSolved(path))
  const start = open && (
    <a class="button primary" href={href(open)}>
      First open question
    </a>
  )
  return (
    <Page title="Concept questions" actions={start} class="narrow" keepsPlace>
      <div>
        <p class="lead">Multiple choice, each with a live scenario that proves its answer.</p>
        <Tally paths={paths}>right</Tally>
      </div>
      <ByDomain items={questions}>{(topics) => <QuestionList topics={topics} />}</ByDomain>
    </Page>
  )
}
