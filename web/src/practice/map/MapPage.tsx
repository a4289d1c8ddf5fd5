import { helpURL, release } from '../../assets/index.ts'
import { count } from '../../ui/index.ts'
import { href, usePractice } from '../context.ts'
import { ResetProgress } from '../course/ResetProgress.tsx'
import { Page } from '../Page.tsx'
import { DomainSection } from './DomainSection.tsx'
import { Starts } from './Starts.tsx'
import { Weights } from './Weights.tsx'

function Revision() {
  const { questions, differences } = usePractice().course
  const ways = [
    ['sheet', 'Revision sheet', 'Every lesson in a sentence or two, to print.'],
    ['questions', 'Concept questions', `${questions.length} multiple-choice questions, by competency.`],
    ['differences', 'Guides and Kyverno', `${count(differences.length, 'point')} on which they differ.`],
  ] as const
  return (
    <section class="stack">
      <h2>Before the exam</h2>
      <div class="revision">
        {ways.map(([path, title, about]) => (
          <a key={path} class="card" href={href(path)}>
            <strong>{title}</strong>
            <span class="muted">{about}</span>
          </a>
        ))}
      </div>
    </section>
  )
}

/** The syllabus, with the learner's progress. `place` is `domain/ID`, `competency/ID` or empty. */
export function MapPage({ place }: { place: string }) {
  const { syllabus } = usePractice().course
  const sheet = (
    <a class="button quiet" href={href('sheet')}>
      Revision sheet
    </a>
  )
  return (
    <Page title="Practise for the KCA exam" actions={sheet} class="map" startAt={place} keepsPlace>
      <p class="lead">
        Predict what Kyverno does, see why, then change it and see again. The course covers about{' '}
        {Math.round(syllabus.covered)}% of the Kyverno Certified Associate exam, and links to the rest.
      </p>
      <Starts />
      <Weights />
      {syllabus.domains.map((domain) => (
        <DomainSection key={domain.id} domain={domain} />
      ))}
      <Revision />
      <ResetProgress />
      <p class="muted">
        The domains, weights and competencies are those of the{' '}
        <a href={syllabus.url} target="_blank" rel="noreferrer">
          {syllabus.source}
        </a>
        . In the covered share, the competencies of a domain count alike, and one that is taught in part counts half.
        Answers follow {release}. No question comes from an exam or a question bank, and whymatch is not affiliated with
        Kyverno or the CNCF. <a href={helpURL('practice.md')}>How practice works</a>
      </p>
    </Page>
  )
}
