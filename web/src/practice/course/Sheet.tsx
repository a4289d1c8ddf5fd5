import { release } from '../../assets/index.ts'
import { Button, Text } from '../../ui/index.ts'
import { usePractice } from '../context.ts'
import { Page } from '../Page.tsx'

const stages = [
  'sent to the webhook',
  'past the filters',
  '`match`',
  'not `exclude`',
  'preconditions',
  'no exception',
  'the body runs',
]

export function Sheet() {
  const { lessons, differences } = usePractice().course
  const printButton = (
    <Button variant="primary" onClick={() => print()}>
      Print
    </Button>
  )
  return (
    <Page
      title="Resource selection on one page"
      eyebrow={`Revision sheet · ${release}`}
      actions={printButton}
      class="sheet"
    >
      <ol class="sheet-stages plain-list" aria-label="The way from a request to a rule’s body">
        {stages.map((stage) => (
          <li key={stage}>
            <Text>{stage}</Text>
          </li>
        ))}
      </ol>
      <dl class="sheet-topics">
        {lessons.map(({ topic, title, summary }) => (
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
      <p class="muted">
        Resource selection is one part of the KCA exam. From whymatch, which is not affiliated with Kyverno or the CNCF.
      </p>
    </Page>
  )
}
