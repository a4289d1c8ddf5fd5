import { siteURL } from '../assets/index.ts'
import type { Report, Result, Scenario } from '../engine/index.ts'
import { writeLink } from '../link/index.ts'
import type { Session } from '../playground/session.ts'
import { useAsync } from '../ui/index.ts'
import type { Async } from '../ui/useAsync.ts'
import { answerChanges } from './answerChanges.ts'

/** Traces give the summary its assumptions. A long report is cut short anyway. */
const mostTraces = 100

/** What may be given away. Each part is undefined until it is ready. */
export interface Shared {
  scenario?: Scenario | undefined
  link?: string | undefined
  report?: Report | undefined
  selected?: Result | undefined
}

/** A value about earlier inputs may hold what has since been left out. */
const settled = <T>({ pending, value }: Async<T>) => (pending ? undefined : value)

export function useShared(session: Session, includeSecrets: boolean) {
  const { engine } = session.connection
  const typed = session.scenario.value
  const check = useAsync(async () => (await engine()).call('redact', {}, typed), [typed])
  const redaction = settled(check)
  const scenario = includeSecrets ? typed : redaction?.scenario
  const link = useAsync(async () => scenario && writeLink(siteURL, scenario, session.picked.peek()), [scenario])
  // Asked again, because a reason can quote a secret, and leaving one out can change the answer.
  const answer = useAsync(
    async () => scenario && (await engine()).evaluate(scenario, { traceLimit: mostTraces }),
    [scenario],
  )
  const report = settled(answer)
  const own = session.evaluation.pending.value ? undefined : session.evaluation.latest.value?.report
  const selected = session.selection.choice.value && own?.results[session.selection.index.value ?? -1]
  const shared: Shared = { scenario, link: settled(link), report, selected }
  return {
    shared,
    redaction,
    check,
    changesAnswer: own && report && answerChanges(own, report),
    hasAnswer: own?.results.length !== 0,
    linkError: link.error,
    answerError: answer.error,
  }
}
