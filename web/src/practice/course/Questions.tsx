import type { ComponentChildren } from 'preact'
import { Text } from '../../ui/index.ts'
import { href, usePractice } from '../context.ts'
import type { Question } from '../model.ts'
import { Page } from '../Page.tsx'
import { type Competency, onTopics } from '../syllabus.ts'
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

const pathsOf = (questions: Question[]) => questions.map(({ id }) => `question/${id}`)

interface ListPageProps {
  title: string
  eyebrow?: ComponentChildren
  questions: Question[]
  children: ComponentChildren
}

function ListPage({ questions, children, ...props }: ListPageProps) {
  const paths = pathsOf(questions)
  const open = paths.find((path) => !isSolved(path))
  const start = open && (
    <a class="button primary" href={href(open)}>
      First open question
    </a>
  )
  return (
    <Page {...props} actions={start} class="narrow" keepsPlace>
      <div>
        <p class="lead">Multiple choice, each with a scenario to try afterwards.</p>
        <Tally paths={paths}>right</Tally>
      </div>
      {children}
    </Page>
  )
}

function CompetencyLinks({ competencies }: { competencies: Competency[] }) {
  const { questions } = usePractice().course
  return (
    <ul class="practice-list plain-list">
      {competencies.map(({ id, title, topics }) => (
        <li key={id}>
          <a class="list-title" href={href(`questions/${id}`)}>
            <Text>{title}</Text>
          </a>
          <Tally paths={pathsOf(onTopics(questions, topics))}>right</Tally>
        </li>
      ))}
    </ul>
  )
}

/** The questions of one competency. All would be too many for a page, so without one it lists the competencies. */
export function QuestionsPage({ only }: { only: Competency | undefined }) {
  const { questions } = usePractice().course
  const own = onTopics(questions, only?.topics ?? [])
  if (only && own.length > 0) {
    const eyebrow = <a href={href('questions')}>All questions</a>
    return (
      <ListPage title={`Questions: ${only.title}`} eyebrow={eyebrow} questions={own}>
        <QuestionList topics={only.topics} />
      </ListPage>
    )
  }
  return (
    <ListPage title="Concept questions" questions={questions}>
      <ByDomain items={questions}>{(competencies) => <CompetencyLinks competencies={competencies} />}</ByDomain>
    </ListPage>
  )
}
