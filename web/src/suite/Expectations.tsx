import { useRef, useState } from 'preact/hooks'
import { useAdvice } from '../advice/useAdvice.ts'
import { EngineStatus } from '../answer/EngineStatus.tsx'
import type { AnswerView } from '../answer/view.ts'
import type { Scenario, SuitesRow, SuitesRun, SuitesTest } from '../engine/index.ts'
import type { Session } from '../playground/session.ts'
import { adoptStyles } from '../ui/adoptStyles.ts'
import { Badge, Notice, Text } from '../ui/index.ts'
import { Expectation } from './Expectation.tsx'
import { placed } from './open.ts'
import styles from './suite.css?text'
import { TestPicker } from './TestPicker.tsx'
import { type VerdictName, verdictOf, verdicts } from './verdicts.ts'

adoptStyles(styles)

interface CountsProps {
  rows: readonly SuitesRow[]
  chosen: VerdictName | undefined
  onChoose: (verdict: VerdictName | undefined) => void
}

/** The counts, which are also the filter. */
function Counts({ rows, chosen, onChoose }: CountsProps) {
  const counts = (Object.keys(verdicts) as VerdictName[])
    .map((verdict) => ({ verdict, amount: rows.filter((row) => verdictOf(row) === verdict).length }))
    .filter(({ verdict, amount }) => amount > 0 || verdict === chosen)
  return (
    <div class="row" aria-live="polite">
      {counts.map(({ verdict, amount }) => (
        <button
          key={verdict}
          type="button"
          class="outcome-count"
          aria-pressed={verdict === chosen}
          onClick={() => onChoose(verdict === chosen ? undefined : verdict)}
        >
          <Badge look={verdicts[verdict]} /> {amount.toLocaleString('en')}
        </button>
      ))}
    </div>
  )
}

/** It outlasts edits, which can add and remove rows. */
const keyOf = (row: SuitesRow) => JSON.stringify([row.expectation, row.resource, row.written, row.rule])

const headingOf = ({ policy, namedRule, want }: SuitesRow) =>
  `${namedRule ? `${policy} / ${namedRule}` : policy} should give \`${want}\``

/** Has the editors mark what decides a row, where the page's own answer has the same result. */
function selectResult({ evaluation, selection }: Session, row: SuitesRow): void {
  const index = row.doubt?.index ?? row.index
  const result = evaluation.readable.peek()?.report.results[index]
  if (result?.request === row.request && result.policy === row.result?.policy) selection.select(index)
}

function Rows({ view, test, rows }: { view: AnswerView; test: SuitesTest; rows: readonly SuitesRow[] }) {
  const [filter, setFilter] = useState<VerdictName>()
  const [openKey, setOpenKey] = useState<string>()
  // The open row stays when an edit changes its verdict, so that the change can be seen.
  const shown = rows.filter((row) => !filter || verdictOf(row) === filter || keyOf(row) === openKey)
  const headings = [...new Set(shown.map(headingOf))]

  function toggle(row: SuitesRow) {
    setOpenKey(keyOf(row) === openKey ? undefined : keyOf(row))
    selectResult(view.session, row)
  }

  function choose(verdict: VerdictName | undefined) {
    setFilter(verdict)
    setOpenKey(undefined)
  }

  return (
    <>
      <Counts rows={rows} chosen={filter} onChoose={choose} />
      {headings.map((heading) => (
        <section key={heading} class="expectation-group">
          <h2>
            <Text>{heading}</Text>
          </h2>
          <ul class="plain-list">
            {shown
              .filter((row) => headingOf(row) === heading)
              .map((row) => (
                <Expectation
                  key={keyOf(row)}
                  {...{ view, test, row }}
                  isOpen={keyOf(row) === openKey}
                  onToggle={() => toggle(row)}
                />
              ))}
          </ul>
        </section>
      ))}
    </>
  )
}

interface Ran {
  test: SuitesTest
  scenario: Scenario
  run: SuitesRun
}

/** A test's expectations, held against the texts in the editors. */
export function Expectations({ session, test }: { session: Session; test: SuitesTest }) {
  const scenario = session.scenario.value
  const { value: latest, error } = useAdvice<Ran>(
    { session, scenario },
    async (engine) => ({ test, scenario, run: await engine.call('runTest', test, scenario) }),
    [test],
  )
  const run = latest?.test === test ? latest.run : undefined
  const isBroken = run?.problems.some(({ severity }) => severity === 'error')
  // Half-typed YAML would otherwise empty the list with every other key.
  const lastWhole = useRef<Ran>(undefined)
  if (run && !isBroken) lastWhole.current = latest
  const shown = lastWhole.current?.test === test ? lastWhole.current : undefined
  return (
    <div class="expectations stack">
      <EngineStatus session={session} />
      <TestPicker session={session} test={test} names={latest?.run.names ?? []} />
      {error && <Notice severity="error">{error}</Notice>}
      {run?.problems.map((problem) => (
        <Notice key={placed(problem)} severity={problem.severity}>
          <Text>{placed(problem)}</Text>
        </Notice>
      ))}
      {shown && (isBroken || error) && (
        <p class="stale-notice">
          <strong>Out of date. </strong>The test cannot be run as it stands.
        </p>
      )}
      {shown && (
        <div class={isBroken || error ? 'results stale stack' : 'results stack'}>
          <Rows view={{ session, scenario: shown.scenario }} test={test} rows={shown.run.rows} />
        </div>
      )}
    </div>
  )
}
