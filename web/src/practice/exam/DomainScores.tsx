import { useRef, useState } from 'preact/hooks'
import { Button, plainText, Text } from '../../ui/index.ts'
import { href, usePractice } from '../context.ts'
import { type DomainScore, weakest } from './domains.ts'

function Marks({ score: { items, right } }: { score: DomainScore }) {
  return (
    <span class="exam-marks" aria-hidden="true">
      {items.map(({ position }, index) => (
        <span key={position} data-right={index < right} />
      ))}
    </span>
  )
}

/** The lessons and drills on what was missed in one domain. */
function MissedTopics({ score: { items } }: { score: DomainScore }) {
  const { lessons } = usePractice().course
  const missed = lessons.filter((lesson) => items.some(({ topic, right }) => !right && topic === lesson.topic))
  return (
    <ul class="exam-topics plain-list">
      {missed.map(({ topic, title }) => (
        <li key={topic}>
          <a href={href(`lesson/${topic}`)}>
            <Text>{title}</Text>
          </a>
          <a class="button small" href={href(`next/${topic}`)} aria-label={`Drill: ${plainText(title)}`}>
            Drill
          </a>
        </li>
      ))}
    </ul>
  )
}

/** Beside the scores is what to study in one domain: at first, the weakest. */
export function DomainScores({ scores }: { scores: DomainScore[] }) {
  const { syllabus } = usePractice().course
  const [chosen, setChosen] = useState<string>()
  const advice = useRef<HTMLElement>(null)
  const worst = weakest(scores)
  const studied = scores.find(({ title }) => title === chosen) ?? worst

  function study({ title }: DomainScore) {
    setChosen(title)
    advice.current?.focus()
  }

  return (
    <div class="exam-columns">
      <section class="card stack">
        <h2>By domain</h2>
        <table class="exam-domains">
          <tbody>
            {scores.map((score) => (
              <tr key={score.title}>
                <th scope="row">
                  {score.title}
                  <Marks score={score} />
                </th>
                <td>
                  {score.items.length > 0 ? (
                    <strong>{`${score.right} of ${score.items.length}`}</strong>
                  ) : (
                    <span class="muted">Not asked</span>
                  )}
                </td>
                <td>
                  {score.right < score.items.length && (
                    <Button
                      small
                      aria-label={`Study: ${score.title}`}
                      aria-pressed={score === studied}
                      onClick={() => study(score)}
                    >
                      Study
                    </Button>
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
        <p class="muted">
          A few questions give only a rough score, and they come from the {Math.round(syllabus.covered)}% of the
          curriculum that is taught here. <a href={href('')}>See what else to study</a>.
        </p>
      </section>
      {studied && (
        <section class="card stack" ref={advice} tabIndex={-1} aria-label="What to study">
          <div>
            <p class="eyebrow">{studied === worst ? 'Your weakest domain' : 'What to study'}</p>
            <h2>{studied.title}</h2>
          </div>
          <p class="muted">These lessons teach what you missed.</p>
          <MissedTopics score={studied} />
        </section>
      )}
    </div>
  )
}
