import { useState } from 'preact/hooks'
import { Button, count, Icon, Text, useAsync } from '../../ui/index.ts'
import { href, lessonOn, usePractice } from '../context.ts'
import { Hints } from '../course/Hints.tsx'
import type { Challenge, Suite, TestMark } from '../model.ts'
import { Page, Waiting } from '../Page.tsx'
import { Tick } from '../Tick.tsx'
import { record } from '../tracker.ts'
import { FaultChange } from './FaultChange.tsx'
import { Folder } from './Folder.tsx'
import { markTest, useTestAttempt } from './useTestAttempt.ts'

interface ChallengeProps {
  challenge: Challenge
  suite: Suite
}

function Solved({ challenge, suite }: ChallengeProps) {
  const { challenges } = usePractice().course
  const next = challenges[challenges.indexOf(challenge) + 1]
  return (
    <div class="feedback stack" data-right="true">
      <p class="feedback-headline">
        <Tick right label="" /> Solved. It catches all {suite.task.faults.length} slips.
      </p>
      <p>
        <Text>{challenge.moral}</Text>
      </p>
      <div class="row">
        <a class="button primary" href={href(next ? `challenge/${next.id}` : 'exam')}>
          {next ? 'Next challenge' : 'On to the mock exam'} <Icon name="arrow" />
        </a>
      </div>
    </div>
  )
}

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
export function SuiteChallenge({ challenge, suite }: ChallengeProps) {
  const { course, connection } = usePractice()
  const { id, title, level, topic, task } = challenge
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

  return (
    <Page
      title={title}
      eyebrow={`Challenge ${course.challenges.indexOf(challenge) + 1} of ${course.challenges.length} · ${level}`}
    >
      <div class="lesson">
        <div class="stack">
          <p class="prose">
            <Text>{task.goal}</Text>
          </p>
          <p class="muted">
            The test must pass as things are, and fail after each of {count(suite.task.faults.length, 'hidden slip')} in
            the policy. Lesson:{' '}
            <a href={href(`lesson/${topic}`)}>
              <Text>{lessonOn(course, topic)?.title ?? ''}</Text>
            </a>
          </p>
          <div class="row">
            <Button variant="primary" onClick={() => setSubmitted(typed)}>
              Check my test
            </Button>
            <Hints hints={task.hints} solution={task.solution} session={attempt.session} />
          </div>
          <div class="stack" aria-live="polite">
            {submitted !== undefined && !mark && <Waiting on={checking} />}
            {mark &&
              (mark.solved ? <Solved challenge={challenge} suite={suite} /> : <Unsolved suite={suite} mark={mark} />)}
            {mark && mark.test !== typed && <p class="muted">The text has changed since this check.</p>}
          </div>
        </div>
        <Folder suite={suite} attempt={attempt} />
      </div>
    </Page>
  )
}
