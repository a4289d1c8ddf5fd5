import { useState } from 'preact/hooks'
import { count, Text, useAsync } from '../../ui/index.ts'
import { usePractice } from '../context.ts'
import { ChallengeFrame, Solved } from '../course/ChallengeFrame.tsx'
import type { Challenge, Suite, TestMark } from '../model.ts'
import { Waiting } from '../Page.tsx'
import { Tick } from '../Tick.tsx'
import { record } from '../tracker.ts'
import { FaultChange } from './FaultChange.tsx'
import { Folder } from './Folder.tsx'
import { markTest, useTestAttempt } from './useTestAttempt.ts'

/** Gives away one fault at a time: the first that the test misses. */
function Unsolved({ suite, mark: { run, caught } }: { suite: Suite; mark: TestMark }) {
  const missed = run.passes ? suite.task.faults[caught.indexOf(false)] : undefined
  return (
    <div class="feedback stack" data-right="false">
      <p class="feedback-headline">
        <Tick right={false} label="" /> {missed ? 'The test misses a slip.' : 'The test does not pass yet.'}
      </p>
      {missed ? (
        <>
          <p>
            <Text>{`It still passes when ${missed.when}.`}</Text> <FaultChange fault={missed} />
          </p>
          <p class="muted">
            It catches {caught.filter(Boolean).length} of {caught.length}.
          </p>
        </>
      ) : (
        <p>The policy is right as it is. What the CLI prints is under the files.</p>
      )}
    </div>
  )
}

/** A challenge in which a test is written. It runs as the learner types, and meets the faults when it is checked. */
export function SuiteChallenge({ challenge, suite }: { challenge: Challenge; suite: Suite }) {
  const { connection } = usePractice()
  const { id } = challenge
  const attempt = useTestAttempt(`challenge/${id}`, suite)
  const typed = attempt.session.scenario.value.policy
  const [submitted, setSubmitted] = useState<string>()
  const checking = useAsync(async () => {
    if (submitted === undefined) return undefined
    const mark = await markTest(connection, suite, submitted)
    if (mark.solved) record({ solved: [`challenge/${id}`] })
    return mark
  }, [submitted])
  const mark = checking.pending ? undefined : checking.value
  const slips = suite.task.faults.length

  return (
    <ChallengeFrame
      challenge={challenge}
      session={attempt.session}
      marking={`The test must pass as things are, and fail after each of ${count(slips, 'hidden slip')} in the policy.`}
      written="test"
      onCheck={() => setSubmitted(typed)}
      editors={<Folder suite={suite} attempt={attempt} />}
    >
      {submitted !== undefined && !mark && <Waiting on={checking} />}
      {mark?.solved && <Solved challenge={challenge} headline={`Solved. It catches all ${slips} slips.`} />}
      {mark && !mark.solved && <Unsolved suite={suite} mark={mark} />}
      {mark && mark.test !== typed && <p class="muted">The text has changed since this check.</p>}
    </ChallengeFrame>
  )
}
