import { useState } from 'preact/hooks'
import { helpURL } from '../assets/index.ts'
import type { Problem } from '../engine/index.ts'
import type { Session } from '../playground/session.ts'
import { Button, count, Disclosure, Icon, severityIcons, Text } from '../ui/index.ts'
import { Fixes } from './Notes.tsx'
import { PlaceLink } from './PlaceLink.tsx'
import type { AnswerView } from './view.ts'

const problemsAtOnce = 30
const fewWarnings = 3

function ProblemItem({ view, problem }: { view: AnswerView; problem: Problem }) {
  const { severity, message, code, help, fixes } = problem
  return (
    <li class={`note problem-${severity}`}>
      <Icon name={severityIcons[severity]} />
      <p>
        <span class="visually-hidden">{severity}: </span>
        <Text>{message}</Text> <PlaceLink view={view} at={problem} />{' '}
        {help && (
          <a class="place" href={helpURL(help)} target="_blank" rel="noopener" title="Read about this in the manual">
            {code} <Icon name="external" />
          </a>
        )}{' '}
        <Fixes view={view} fixes={fixes} />
      </p>
    </li>
  )
}

function ProblemList({ view, problems }: { view: AnswerView; problems: readonly Problem[] }) {
  const [length, setLength] = useState(problemsAtOnce)
  return (
    <ul class="plain-list stack">
      {problems.slice(0, length).map((problem, position) => (
        <ProblemItem key={position} view={view} problem={problem} />
      ))}
      {problems.length > length && (
        <li>
          <Button small onClick={() => setLength(length * 2)}>
            Show more: {count(problems.length - length, 'problem')} left
          </Button>
        </li>
      )}
    </ul>
  )
}

/** Errors, then warnings, then advice. Advice stays folded, and so does a flood of warnings. */
export function Problems({ session, readOnly }: { session: Session; readOnly?: boolean | undefined }) {
  const latest = session.evaluation.latest.value
  if (!latest || latest.report.problems.length === 0) return null
  const view = { session, scenario: latest.scenario, readOnly }
  const having = (severity: Problem['severity']) =>
    latest.report.problems.filter((problem) => problem.severity === severity)
  const warnings = having('warning')
  const folded = warnings.length > fewWarnings
  const serious = [...having('error'), ...(folded ? [] : warnings)]
  const hints = having('info')
  return (
    <div class="problems">
      {serious.length > 0 && <ProblemList view={view} problems={serious} />}
      {folded && (
        <Disclosure
          summary={
            <>
              <Icon name="warning" /> {count(warnings.length, 'warning')}
            </>
          }
        >
          <ProblemList view={view} problems={warnings} />
        </Disclosure>
      )}
      {hints.length > 0 && (
        <Disclosure summary={count(hints.length, 'hint')}>
          <ProblemList view={view} problems={hints} />
        </Disclosure>
      )}
    </div>
  )
}
