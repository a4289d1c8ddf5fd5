import { release } from '../../assets/index.ts'
import { Button, Text } from '../../ui/index.ts'
import { href, usePractice } from '../context.ts'
import { Page } from '../Page.tsx'
import { competenciesOf, onTopics, topicsOf } from '../syllabus.ts'

const stages = [
  'sent to the webhook',
  'past the filters',
  '`match`',
  'not `exclude`',
  'preconditions',
  'no exception',
  'the body runs',
]

function Summaries({ topics }: { topics: string[] }) {
  const { lessons } = usePractice().course
  return (
    <dl class="sheet-topics">
      {onTopics(lessons, topics).map(({ topic, title, summary }) => (
        <div key={topic}>
          <dt>
            <Text>{title}</Text>
          </dt>
          <dd>
            <Text>{summary}</Text>
          </dd>
        </div>
      ))}
    </dl>
  )
}

function Disagreements({ topics }: { topics: string[] }) {
  const differences = onTopics(usePractice().course.differences, topics)
  if (differences.length === 0) return null
  return (
    <table class="practice-table">
      <thead>
        <tr>
          <th>Guides usually say</th>
          <th>{release} does</th>
        </tr>
      </thead>
      <tbody>
        {differences.map(({ id, guides, kyverno }) => (
          <tr key={id}>
            {[guides, kyverno].map((text) => (
              <td key={text}>
                <Text>{text}</Text>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}

/** Resource selection has the first page to itself. The rest follows by domain. */
export function Sheet() {
  const { course } = usePractice()
  const selection = competenciesOf(course).find(({ id }) => id === 'selection')?.topics ?? []
  const rest = course.syllabus.domains
    .map((domain) => ({ ...domain, topics: topicsOf(domain).filter((topic) => !selection.includes(topic)) }))
    .filter(({ topics }) => topics.length > 0)
  const printButton = (
    <Button variant="primary" onClick={() => print()}>
      Print
    </Button>
  )
  return (
    <Page title="Revision sheet" eyebrow={<a href={href('')}>Syllabus</a>} actions={printButton} class="sheet">
      <p class="muted">
        The course covers about {Math.round(course.syllabus.covered)}% of the KCA exam, and follows {release}. From
        whymatch, which is not affiliated with Kyverno or the CNCF.
      </p>
      <section class="sheet-part">
        <h2>Resource selection</h2>
        <ol class="sheet-stages plain-list" aria-label="The way from a request to a rule’s body">
          {stages.map((stage) => (
            <li key={stage}>
              <Text>{stage}</Text>
            </li>
          ))}
        </ol>
        <Summaries topics={selection} />
        <Disagreements topics={selection} />
      </section>
      <div class="sheet-rest">
        {rest.map(({ id, title, weight, topics }) => (
          <section key={id} class="sheet-part">
            <h2>
              {title} <span class="muted">{weight}% of the exam</span>
            </h2>
            <Summaries topics={topics} />
            <Disagreements topics={topics} />
          </section>
        ))}
      </div>
    </Page>
  )
}
