import { useEffect, useState } from 'preact/hooks'
import type { Report } from '../engine/index.ts'
import { answerLabel, count, decisions, plainText } from '../ui/index.ts'
import { countAnswers } from './gridFilters.ts'
import { gridRows } from './gridRows.ts'

const pauseMs = 700

/** What has to change for there to be news, and the reason to read out with it. */
function news(report: Report): { headline: string; reason?: string | undefined } {
  if (report.unreadable?.length) {
    return {
      headline: `The ${report.unreadable.join(' and the ')} cannot be read.`,
      reason: report.problems.find(({ severity }) => severity === 'error')?.message,
    }
  }
  const [first, second] = report.results.filter((result) => !result.secondary)
  if (!first) return { headline: '' }
  const decided = describeDecisions(report)
  if (!second) {
    const reason = [first.summary, first.statusSummary].filter(Boolean).join(' ')
    return { headline: [`${answerLabel(first, ', ')}.`, ...decided].join(' '), reason }
  }
  const counts = countAnswers(report, gridRows(report))
  const counted = counts.map(({ filter, amount }) => `${filter.look.label}: ${count(amount, 'result')}.`)
  return { headline: [...counted, ...decided].join(' ') }
}

function describeDecisions({ admissions }: Report): string[] {
  return Object.entries(decisions).flatMap(([decision, { label }]) => {
    const amount = admissions.filter((admission) => admission.decision === decision).length
    if (amount === 0) return []
    return admissions.length === 1 ? `${label}.` : `${label}: ${count(amount, 'request')}.`
  })
}

/** Tells screen readers the answer, once typing pauses and only when it is another than before. */
export function Announcer({ report }: { report: Report | undefined }) {
  const [said, setSaid] = useState<ReturnType<typeof news>>({ headline: '' })
  useEffect(() => {
    if (!report) return undefined
    const timer = setTimeout(() => {
      const latest = news(report)
      // A reason that has gone out of date is taken away, which is not read out.
      setSaid((before) =>
        latest.headline !== before.headline || latest.reason === before.reason ? latest : { headline: latest.headline },
      )
    }, pauseMs)
    return () => clearTimeout(timer)
  }, [report])
  return (
    <p class="visually-hidden" role="status" aria-live="polite" aria-atomic="false">
      <span>{said.headline}</span> {said.reason && <span key={said.headline}>{plainText(said.reason)}</span>}
    </p>
  )
}
