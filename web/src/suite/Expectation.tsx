import type { AnswerView } from '../answer/view.ts'
import { Diff } from '../answer/way/Diff.tsx'
import type { SuitePlace, SuitesRow, SuitesTest } from '../engine/index.ts'
import { Badge, Icon, Text } from '../ui/index.ts'
import { Explanation } from './Explanation.tsx'
import { verdictOf, verdicts } from './verdicts.ts'

interface DetailsProps {
  view: AnswerView
  test: SuitesTest
  row: SuitesRow
}

const inBrief = ({ file, line }: SuitePlace) => `${file.split('/').at(-1)}:${line}`

function Details({ view, test, row }: DetailsProps) {
  const question = { view, test, case: row.case }
  const inCluster = row.doubt?.index
  const diff = row.diff ?? row.doubt?.diff
  return (
    <div class="expectation-details stack">
      {row.detail && (
        <p>
          <Text>{row.detail}</Text>
        </p>
      )}
      {diff && row.expected && (
        <div>
          <p class="muted">
            − is only in <code>{inBrief(row.expected)}</code>, and + only in{' '}
            {row.diff ? 'what the rule makes' : 'a cluster'}.
          </p>
          <Diff view={view} lines={diff} />
        </div>
      )}
      {inCluster !== undefined && <Explanation {...question} index={inCluster} inCluster />}
      {row.result && <Explanation {...question} index={row.index} inCluster={false} />}
      <p class="muted">
        Expected at <code>{inBrief(row.at)}</code>.
      </p>
    </div>
  )
}

/** One expectation for one resource, which opens to the results behind it. */
export function Expectation({ isOpen, onToggle, ...props }: DetailsProps & { isOpen: boolean; onToggle: () => void }) {
  const { row } = props
  const verdict = verdictOf(row)
  return (
    <li class="expectation" data-verdict={verdict}>
      <button type="button" class="expectation-head" aria-expanded={isOpen} onClick={onToggle}>
        <Icon name="chevron" />
        <strong>
          {row.operation} {row.title}
        </strong>
        <Badge look={verdicts[verdict]} />
        {verdict !== 'met' && (
          <span class="expectation-summary">
            <Text>{row.summary}</Text>
          </span>
        )}
      </button>
      {isOpen && <Details {...props} />}
    </li>
  )
}
