import { plainText, Text } from '../../ui/index.ts'
import { href, usePractice } from '../context.ts'
import { DocsLink } from '../course/DocsLink.tsx'
import { BriefMastery } from '../course/MasteryMeter.tsx'
import { Ordinal } from '../course/Ordinal.tsx'
import { competencyScope, domainScope, nextPath } from '../scope.ts'
import { type Competency, type Domain, onTopics, percentTaught } from '../syllabus.ts'
import { MasteryTally } from './MasteryTally.tsx'

interface CompetencyProps {
  competency: Competency
}

function Lessons({ competency }: CompetencyProps) {
  const { lessons } = usePractice().course
  return (
    <ul class="map-lessons plain-list">
      {onTopics(lessons, competency.topics).map((lesson) => (
        <li key={lesson.topic}>
          <Ordinal path={`lesson/${lesson.topic}`} index={lessons.indexOf(lesson)} />
          <a href={href(`lesson/${lesson.topic}`)}>
            <Text>{lesson.title}</Text>
          </a>
          <BriefMastery topic={lesson.topic} />
        </li>
      ))}
    </ul>
  )
}

function Untaught({ competency }: CompetencyProps) {
  const { topics, untaught = '', title } = competency
  return (
    <p class="untaught">
      <strong>{topics.length > 0 ? 'Taught in part. Left out:' : 'Not taught here.'}</strong> <Text>{untaught}</Text>{' '}
      <DocsLink competency={competency}>
        Kyverno’s docs<span class="visually-hidden">: {plainText(title)}</span>
      </DocsLink>
    </p>
  )
}

function Exercises({ competency }: CompetencyProps) {
  const [first, ...others] = onTopics(usePractice().course.challenges, competency.topics)
  const about = <span class="visually-hidden">: {plainText(competency.title)}</span>
  const several = others.length > 0
  return (
    <div class="map-exercises">
      <a class="button small" href={href(nextPath(competencyScope(competency)))}>
        Drill{about}
      </a>
      {first && (
        <a class="button small" href={href(several ? `challenges/${competency.id}` : `challenge/${first.id}`)}>
          {several ? `${others.length + 1} challenges` : '1 challenge'}
          {about}
        </a>
      )}
    </div>
  )
}

function CompetencyRow({ competency }: CompetencyProps) {
  const taught = competency.topics.length > 0
  return (
    <li id={competencyScope(competency)} class="competency" data-taught={taught} tabIndex={-1}>
      <div class="competency-name">
        <h3>
          <Text>{competency.title}</Text>
        </h3>
        {taught && <MasteryTally topics={competency.topics} />}
      </div>
      <div class="competency-content">
        {taught && <Lessons competency={competency} />}
        {(!taught || competency.untaught) && <Untaught competency={competency} />}
      </div>
      {taught && <Exercises competency={competency} />}
    </li>
  )
}

function taughtShare(domain: Domain): string {
  const percent = Math.round(percentTaught(domain))
  if (percent === 0) return 'not taught here'
  return percent === 100 ? 'all taught here' : `${percent}% of it taught here`
}

export function DomainSection({ domain }: { domain: Domain }) {
  return (
    <section id={domainScope(domain)} class="domain stack" tabIndex={-1}>
      <div class="domain-head">
        <h2>{domain.title}</h2>
        <p class="muted">
          {domain.weight}% of the exam · {taughtShare(domain)}
        </p>
      </div>
      <ul class="competencies plain-list">
        {domain.competencies.map((competency) => (
          <CompetencyRow key={competency.id} competency={competency} />
        ))}
      </ul>
    </section>
  )
}
