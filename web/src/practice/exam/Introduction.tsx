import type { ComponentChildren } from 'preact'
import { href, usePractice } from '../context.ts'
import { Page } from '../Page.tsx'
import { percentTaught } from '../syllabus.ts'
import { examLength, shares } from './draw.ts'
import { examMinutes } from './exam.ts'
import { Start } from './Start.tsx'

const percent = (amount: number) => `${Math.round(amount)}%`

function Draw() {
  const { course } = usePractice()
  return (
    <table class="exam-domains">
      <thead>
        <tr>
          <th scope="col">Domain</th>
          <th scope="col">Weight</th>
          <th scope="col">Part taught</th>
          <th scope="col">Questions</th>
        </tr>
      </thead>
      <tbody>
        {shares(course).map(({ domain, questions }) => (
          <tr key={domain.id}>
            <th scope="row">{domain.title}</th>
            <td>{percent(domain.weight)}</td>
            <td>{percent(percentTaught(domain))}</td>
            <td>{questions}</td>
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row">The whole curriculum</th>
          <td>100%</td>
          <td>{percent(course.syllabus.covered)}</td>
          <td>{examLength}</td>
        </tr>
      </tfoot>
    </table>
  )
}

export function Introduction({ actions }: { actions?: ComponentChildren }) {
  const { syllabus } = usePractice().course
  return (
    <Page title="Mock exam" actions={actions}>
      <div class="exam-columns">
        <div class="card prose stack">
          <p>
            <strong>
              {examLength} questions in {examMinutes} minutes
            </strong>
            , drawn from the <a href={href('')}>{percent(syllabus.covered)} of the KCA curriculum</a> that is taught
            here. About half are concept questions, and the others are drills.
          </p>
          <p>
            You can move back and forth, and flag questions to return to. Nothing is marked until you hand in or the
            time is up. Then you get a score for each domain, and the reason for each answer.
          </p>
          <p>
            The clock starts once the larger engine is loaded, which CEL, Pod Security and test files need. A reload
            loses nothing, but the clock keeps running.
          </p>
          <p>
            <strong>It does not predict your result.</strong> The real exam also asks about what is not taught here, and
            no question here comes from it.
          </p>
          <Start />
        </div>
        <section class="card stack">
          <h2>How it is drawn</h2>
          <Draw />
          <p class="muted">
            The domains that have lessons share the questions by their weights, and within each the competencies take
            turns. Where little of a domain is taught, its score speaks only of that part.
          </p>
        </section>
      </div>
    </Page>
  )
}
