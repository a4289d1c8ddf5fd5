import { useState } from 'preact/hooks'
import { groupResults, ruleGroups } from '../answer/ruleGroups.ts'
import { messageOf } from '../engine/errors.ts'
import type { Coverage as Drawn } from '../engine/index.ts'
import { redactedSources } from '../share/placeholders.ts'
import { adoptStyles } from '../ui/adoptStyles.ts'
import { CopyButton, Text } from '../ui/index.ts'
import { CoverageMap } from './CoverageMap.tsx'
import styles from './coverage.css?text'
import { Failure } from './Failure.tsx'
import type { AdviceProps } from './props.ts'
import { RulePicker } from './RulePicker.tsx'
import { loadRequest, writtenRules } from './rules.ts'
import { useAdvice } from './useAdvice.ts'

adoptStyles(styles)

interface MapProps extends AdviceProps {
  map: { rule: number; other?: number; request: number }
}

/** The map is drawn again without secrets, because its sentences quote the texts. */
async function reviewMarkdown({ session, scenario, map }: MapProps): Promise<string> {
  const engine = await session.connection.engine()
  const { scenario: redacted } = await engine.call('redact', {}, scenario)
  const { sentence, holes } = await engine.call('coverage', map, redacted)
  const caveat = redactedSources(redacted).length > 0 ? '\nSecrets were replaced by placeholders.\n' : ''
  return `${sentence}\n\nWhat gets past it:\n\n${holes.map((hole) => `- ${hole}\n`).join('')}${caveat}`
}

function Holes({ holes, markdown }: { holes: Drawn['holes']; markdown: () => Promise<string> }) {
  if (holes.length === 0) return <p class="muted">The rule applies to every request on this map.</p>
  return (
    <section class="holes stack" aria-label="What gets past it">
      <div class="row">
        <p class="eyebrow">What gets past it</p>
        <CopyButton small variant="quiet" text={markdown}>
          Copy for a review
        </CopyButton>
      </div>
      <ul>
        {holes.map((hole) => (
          <li key={hole}>
            <Text>{hole}</Text>
          </li>
        ))}
      </ul>
    </section>
  )
}

function RuleCoverage(props: MapProps) {
  const { session, scenario, map } = props
  const advice = useAdvice(props, (engine) => engine.call('coverage', map, scenario), [
    map.rule,
    map.other,
    map.request,
  ])
  const drawn = advice.value
  if (advice.error) return <Failure what="The map" error={advice.error} retry={advice.retry} />
  if (!drawn) return <p class="loading">Evaluating the rule for many requests…</p>

  function load(cell: number, title: string) {
    if (advice.pending) return
    session.selection.holdRequest()
    loadRequest(props, `Loaded ${title}.`, (engine) => engine.call('cellRequest', { map, cell }, scenario)).catch(
      (error: unknown) => {
        session.message.value = { text: `That request could not be written: ${messageOf(error)}`, severity: 'error' }
      },
    )
  }

  return (
    <div class="coverage stack" aria-busy={advice.pending}>
      <p class="coverage-sentence">
        <Text>{drawn.sentence}</Text>
      </p>
      {drawn.comparison && (
        <p class="comparison">
          <Text>{drawn.comparison}</Text>
        </p>
      )}
      <CoverageMap drawn={drawn} onLoad={load} />
      <Holes holes={drawn.holes} markdown={() => reviewMarkdown(props)} />
    </div>
  )
}

/** Where the selected rule holds, and what gets past it. */
export function Coverage(props: AdviceProps) {
  const { session, report, index } = props
  const [picked, setPicked] = useState<number>()
  const [compared, setCompared] = useState<number>()
  const rules = writtenRules(report)
  const result = report.results[index ?? -1]
  const rule = report.rules[result?.ruleIndex ?? -1]?.origin ?? rules.find((one) => one === picked) ?? rules[0]
  if (rule === undefined) return <p class="muted">There is no rule to map yet. Paste a policy under Policy.</p>
  const other = rules.find((one) => one === compared && one !== rule)
  const request = session.selection.request.value

  function pick(origin = 0) {
    setPicked(origin)
    session.selection.select(groupResults(report, ruleGroups(report).get(origin) ?? [], request)[0])
  }

  return (
    <>
      {rules.length > 1 && (
        <div class="row">
          <RulePicker label="Rule" report={report} value={rule} onPick={pick} />
          <RulePicker label="Compare with" report={report} value={other} besides={rule} onPick={setCompared} />
        </div>
      )}
      <RuleCoverage {...props} map={{ rule, request, ...(other !== undefined && { other }) }} />
    </>
  )
}
