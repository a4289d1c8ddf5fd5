import { useState } from 'preact/hooks'
import type { AnswerView } from '../answer/view.ts'
import { messageOf } from '../engine/errors.ts'
import type { Comparison as Compared, Difference, Report } from '../engine/index.ts'
import { adoptStyles } from '../ui/adoptStyles.ts'
import { count, Text } from '../ui/index.ts'
import styles from './comparison.css?text'
import { DifferenceCard } from './DifferenceCard.tsx'
import { Failure } from './Failure.tsx'
import { GapItems } from './GapItems.tsx'
import type { AdviceProps } from './props.ts'
import { loadRequest, writtenRules } from './rules.ts'
import { useAdvice } from './useAdvice.ts'

adoptStyles(styles)

/** The written rules that are in the same policy as one, and of its type. */
function siblingsOf(report: Report, index: number): number[] {
  const own = report.rules[index]
  return writtenRules(report).filter((other) => {
    const { policyKind, policy, type } = report.rules[other] ?? {}
    return policyKind === own?.policyKind && policy === own?.policy && type === own?.type
  })
}

function verdictOf({ differences, gaps, searches }: Compared): string {
  const wasSearched = searches.length > 0
  if (differences.length > 0) return `${wasSearched ? 'At least ' : ''}${count(differences.length, 'difference')}`
  if (gaps.length > 0) return 'The two may differ'
  return wasSearched ? 'No difference found' : 'No difference'
}

interface FindingsProps {
  compared: Compared
  view: AnswerView
  onTry: (difference: Difference) => void
}

function Findings({ compared, view, onTry }: FindingsProps) {
  const { differences, gaps, searches, folded, given, derived } = compared
  const lists = {
    'Your requests': differences.filter((difference) => !difference.derived),
    'Derived requests': differences.filter((difference) => difference.derived),
  }
  return (
    <>
      <h2>{verdictOf(compared)}</h2>
      {Object.entries(lists)
        .filter(([, list]) => list.length > 0)
        .map(([heading, list]) => (
          <section key={heading}>
            <h3 class="eyebrow">{heading}</h3>
            <ul class="differences plain-list" aria-label={heading}>
              {list.map((difference, position) => (
                <DifferenceCard key={position} difference={difference} view={view} onTry={onTry} />
              ))}
            </ul>
          </section>
        ))}
      {gaps.length > 0 && (
        <section class="holes">
          <h3 class="eyebrow">Not explored</h3>
          <ul class="boxed-list plain-list" aria-label="Not explored">
            <GapItems gaps={gaps} view={view} />
          </ul>
        </section>
      )}
      <p class="coverage-note muted">
        From {count(given + derived, 'evaluated request')}.
        <Text>{searches.map(({ remark }) => ` ${remark.text}`).join('')}</Text>
        {folded.length > 0 &&
          ` Left out, because they have no effect: ${folded.map((fold) => `${fold.count} that ${fold.reason}`).join('; ')}.`}
      </p>
    </>
  )
}

/** What it does to put one rule in the place of another, as `whymatch diff` says it. */
export function Comparison({ old, now, request, ...props }: AdviceProps & Record<'old' | 'now' | 'request', number>) {
  const { session, scenario, report } = props
  const policies = { old: siblingsOf(report, old), new: siblingsOf(report, now) }
  const canWiden = !policies.old.includes(now) && policies.old.length + policies.new.length > 2
  // A policy of a CEL kind usually takes the place of all the rules of a ClusterPolicy.
  const [widened, setWidened] = useState(report.rules[old]?.policyKind !== report.rules[now]?.policyKind)
  const rivals = canWiden && widened ? policies : { old: [old], new: [now] }
  const advice = useAdvice(
    props,
    async (engine) => ({ compared: await engine.call('compare', rivals, scenario), scenario }),
    [JSON.stringify(rivals)],
    'background',
  )

  function onTry({ derived, request: { title } }: Difference) {
    if (advice.pending || !derived) return
    session.selection.holdRequest()
    loadRequest(props, { index: request, request: derived.request }, `Loaded ${title}.`).catch((error: unknown) => {
      session.message.value = { text: `That request could not be written: ${messageOf(error)}`, severity: 'error' }
    })
  }

  return (
    <div class="coverage stack" aria-busy={advice.pending}>
      <p class="coverage-note muted">What would change if the second (new) took the place of the first (old).</p>
      {canWiden && (
        <label class="comparison-choice">
          <input type="checkbox" checked={widened} onChange={(event) => setWidened(event.currentTarget.checked)} />
          With the other rules of their policies
        </label>
      )}
      {advice.error ? (
        <Failure what="The comparison" error={advice.error} retry={advice.retry} />
      ) : advice.value ? (
        <Findings compared={advice.value.compared} view={{ session, scenario: advice.value.scenario }} onTry={onTry} />
      ) : (
        <p class="loading">Evaluating both for many requests…</p>
      )}
    </div>
  )
}
