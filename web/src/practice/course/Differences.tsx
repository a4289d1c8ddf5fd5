import { release } from '../../assets/index.ts'
import { LiveScenario } from '../../playground/LiveScenario.tsx'
import { Disclosure, Text } from '../../ui/index.ts'
import { href, usePractice } from '../context.ts'
import type { Difference } from '../model.ts'
import { OpenInPlayground } from '../OpenInPlayground.tsx'
import { Page } from '../Page.tsx'
import { onTopics } from '../syllabus.ts'
import { useExhibit } from '../useExhibit.ts'

export function DifferenceCard({ difference: { guides, kyverno, safe } }: { difference: Difference }) {
  const sides = { 'Guides usually say': guides, [`${release} does`]: kyverno, 'Safe either way': safe }
  return (
    <dl class="difference">
      {Object.entries(sides).map(([label, text]) => (
        <div key={label}>
          <dt class="eyebrow">{label}</dt>
          <dd>
            <Text>{text}</Text>
          </dd>
        </div>
      ))}
    </dl>
  )
}

function Proof({ difference }: { difference: Difference }) {
  const session = useExhibit(difference.exhibit.scenario)
  return (
    <LiveScenario session={session}>
      <OpenInPlayground scenario={session.scenario.value} title={difference.kyverno} />
    </LiveScenario>
  )
}

export function DifferenceList({ differences }: { differences: Difference[] }) {
  return (
    <ul class="stack plain-list">
      {differences.map((difference) => (
        <li key={difference.id} class="difference-item stack">
          <DifferenceCard difference={difference} />
          <Disclosure summary="The scenario that shows it">
            <Proof difference={difference} />
          </Disclosure>
        </li>
      ))}
    </ul>
  )
}

export function DifferencesPage() {
  const { lessons, differences } = usePractice().course
  return (
    <Page title="Where study guides and Kyverno differ" eyebrow={<a href={href('')}>Syllabus</a>} keepsPlace>
      <p class="lead">
        An exam question may expect what guides say, and your cluster will do what Kyverno does, so learn both. Every
        question here on one of these points says which it asks about.
      </p>
      {lessons.map(({ topic, title }) => {
        const own = onTopics(differences, [topic])
        return (
          own.length > 0 && (
            <section key={topic} class="stack">
              <h2>
                <a href={href(`lesson/${topic}`)}>
                  <Text>{title}</Text>
                </a>
              </h2>
              <DifferenceList differences={own} />
            </section>
          )
        )
      })}
    </Page>
  )
}
