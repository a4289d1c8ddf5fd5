import { Text } from '../../ui/index.ts'
import { href, usePractice } from '../context.ts'
import type { Challenge } from '../model.ts'
import { Page } from '../Page.tsx'
import { type Competency, onTopics } from '../syllabus.ts'
import { ByDomain } from './ByDomain.tsx'
import { Ordinal } from './Ordinal.tsx'
import { Tally } from './Tally.tsx'
import { Trail } from './Trail.tsx'

export function ChallengeRows({ challenges }: { challenges: Challenge[] }) {
  const { course } = usePractice()
  return (
    <ul class="practice-list plain-list">
      {challenges.map((challenge) => (
        <li key={challenge.id}>
          <Ordinal path={`challenge/${challenge.id}`} index={course.challenges.indexOf(challenge)} />
          <a class="list-title" href={href(`challenge/${challenge.id}`)}>
            <Text>{challenge.title}</Text>
          </a>
          <span class="level" data-level={challenge.level}>
            {challenge.level}
          </span>
        </li>
      ))}
    </ul>
  )
}

function Introduction({ challenges }: { challenges: Challenge[] }) {
  return (
    <div>
      <p class="lead">
        Write or repair a rule, a setting or a test. It is marked against cases that you do not see at first.
      </p>
      <Tally paths={challenges.map(({ id }) => `challenge/${id}`)}>solved</Tally>
    </div>
  )
}

/** The challenges of one competency, or all of them if it has none. */
export function ChallengesPage({ only }: { only: Competency | undefined }) {
  const { challenges } = usePractice().course
  const own = onTopics(challenges, only?.topics ?? [])
  if (only && own[0]) {
    const eyebrow = <Trail topic={own[0].topic}>Challenges</Trail>
    return (
      <Page title={`Challenges: ${only.title}`} eyebrow={eyebrow} class="narrow" keepsPlace>
        <Introduction challenges={own} />
        <ChallengeRows challenges={own} />
        <p>
          <a href={href('challenges')}>All challenges</a>
        </p>
      </Page>
    )
  }
  return (
    <Page title="Challenges" eyebrow={<a href={href('')}>Syllabus</a>} class="narrow" keepsPlace>
      <Introduction challenges={challenges} />
      <ByDomain items={challenges}>
        {(competencies) =>
          competencies.map(({ id, title, topics }) => (
            <section key={id}>
              <h3>
                <Text>{title}</Text>
              </h3>
              <ChallengeRows challenges={onTopics(challenges, topics)} />
            </section>
          ))
        }
      </ByDomain>
    </Page>
  )
}
