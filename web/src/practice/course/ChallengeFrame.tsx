import type { ComponentChildren } from 'preact'
import { useRef } from 'preact/hooks'
import type { Session } from '../../playground/session.ts'
import { Button, Icon, Text } from '../../ui/index.ts'
import { href, lessonOn, usePractice } from '../context.ts'
import type { Challenge } from '../model.ts'
import { Page } from '../Page.tsx'
import { Tick } from '../Tick.tsx'
import { Hints } from './Hints.tsx'
import { Trail } from './Trail.tsx'

interface ChallengeFrameProps {
  challenge: Challenge
  session: Session
  /** How the answer is marked, in a sentence or two. */
  marking: string
  /** What the learner writes, such as "policy". */
  written: string
  onCheck: () => void
  editors: ComponentChildren
  /** What the last check found. */
  children: ComponentChildren
}

export function ChallengeFrame(props: ChallengeFrameProps) {
  const { course } = usePractice()
  const { challenge, session, marking, written, onCheck, editors, children } = props
  const { title, level, topic, task } = challenge
  const found = useRef<HTMLDivElement>(null)

  function check() {
    onCheck()
    found.current?.scrollIntoView({ block: 'nearest' })
  }

  return (
    <Page title={title} eyebrow={<Trail topic={topic}>{`Challenge (${level})`}</Trail>}>
      <div class="lesson">
        <div class="challenge-brief stack">
          <p class="prose">
            <Text>{task.goal}</Text>
          </p>
          <p class="muted">
            {marking} Lesson:{' '}
            <a href={href(`lesson/${topic}`)}>
              <Text>{lessonOn(course, topic)?.title ?? ''}</Text>
            </a>
          </p>
          <div class="row">
            <Button variant="primary" class="challenge-check" onClick={check}>
              Check my {written}
            </Button>
            <Hints hints={task.hints} solution={task.solution} session={session} />
          </div>
          <div ref={found} class="challenge-found stack" aria-live="polite">
            {children}
          </div>
        </div>
        {editors}
      </div>
    </Page>
  )
}

export function Solved({ challenge, headline }: { challenge: Challenge; headline: string }) {
  const { challenges } = usePractice().course
  const next = challenges[challenges.indexOf(challenge) + 1]
  return (
    <div class="feedback stack" data-right="true">
      <p class="feedback-headline">
        <Tick right label="" /> {headline}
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
