import { useState } from 'preact/hooks'
import type { Scenario } from '../../engine/index.ts'
import type { Session } from '../../playground/session.ts'
import { sameScenario } from '../../playground/sources.ts'
import { Button, count, Text, useAsync } from '../../ui/index.ts'
import { usePractice } from '../context.ts'
import { markCases } from '../marking.ts'
import type { Challenge, Mark } from '../model.ts'
import { Waiting } from '../Page.tsx'
import { MarkReason } from '../Reason.tsx'
import { Tick } from '../Tick.tsx'
import { record } from '../tracker.ts'
import { useAttempt } from '../useAttempt.ts'
import { ChallengeFrame, Solved } from './ChallengeFrame.tsx'
import { TaskScenario, tryRequest } from './TaskScenario.tsx'
import { useTaskEditors } from './useTaskEditors.ts'

/** Gives away one request at a time: the first that went wrong. */
function Marked({ challenge, marks, session }: { challenge: Challenge; marks: Mark[]; session: Session }) {
  const failed = marks.findIndex(({ met }) => !met)
  const [wanted, mark] = [challenge.task.cases[failed], marks[failed]]
  if (!wanted || !mark) return <Solved challenge={challenge} headline={`Solved, for all ${marks.length} requests.`} />
  const judged = mark.result && mark.result.outcome !== 'invalid-policy'
  return (
    <div class="feedback stack" data-right="false">
      <p class="feedback-headline">
        <Tick right={false} label="" />{' '}
        <span>
          <Text>{mark.aboutValues ? 'This request does not end as it should.' : (mark.fault ?? '')}</Text>
        </span>
      </p>
      {(judged || wanted.want.of) && (
        <p>
          <Text>{`${wanted.title} ${wanted.wanted}`}</Text>
        </p>
      )}
      {mark.reason && (
        <p>
          <MarkReason mark={mark} />
        </p>
      )}
      {mark.aboutValues && (
        <p class="muted">
          <Text>{mark.fault ?? ''}</Text>
        </p>
      )}
      {judged && (
        <div class="row">
          <Button small onClick={() => tryRequest(session, wanted.request, [challenge.start, ...challenge.task.cases])}>
            Put it in the editor
          </Button>
          <span class="muted">
            {marks.filter(({ met }) => met).length} of {marks.length} were right.
          </span>
        </div>
      )}
    </div>
  )
}

const textNames = { policy: 'policy', request: 'request', cluster: 'cluster text' }

export function ChallengePage({ challenge }: { challenge: Challenge }) {
  const { connection } = usePractice()
  const { id, title, start, task } = challenge
  const { session } = useAttempt(`challenge/${id}`, start)
  const [submitted, setSubmitted] = useState<Scenario>()
  const marking = useAsync(async () => {
    if (submitted === undefined) return undefined
    const marks = await markCases(connection, submitted, task.cases)
    if (marks.every(({ met }) => met)) record({ solved: [`challenge/${id}`] })
    return marks
  }, [submitted])
  const typed = session.scenario.value
  const attempt = { ...start, ...Object.fromEntries(task.edits.map((source) => [source, typed[source]])) }
  const edited = task.edits.map((source) => textNames[source]).join(' and ')
  const passedOver = (['policy', 'cluster'] as const).find((source) => typed[source] !== attempt[source])
  useTaskEditors(session, task)

  return (
    <ChallengeFrame
      challenge={challenge}
      session={session}
      marking={`Edit the ${edited}. You see one request, and ${count(task.cases.length - 1, 'other')} are hidden.`}
      written={edited}
      onCheck={() => setSubmitted(attempt)}
      editors={<TaskScenario session={session} start={start} title={title} />}
    >
      {submitted !== undefined && (marking.pending || marking.error) && <Waiting on={marking} />}
      {marking.value && !marking.pending && <Marked challenge={challenge} marks={marking.value} session={session} />}
      {passedOver && (
        <p class="muted">
          Your change to the {textNames[passedOver]} is not marked: this challenge is about the {edited}.
        </p>
      )}
      {marking.value && submitted && !sameScenario(submitted, attempt) && (
        <p class="muted">The text has changed since this check.</p>
      )}
    </ChallengeFrame>
  )
}
