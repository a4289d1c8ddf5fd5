import { useState } from 'preact/hooks'
import { plainText } from '../../ui/index.ts'
import { href, usePractice } from '../context.ts'
import { competencyScope, domainScope, nextPath } from '../scope.ts'
import { competenciesOf, onTopics, topicsOf } from '../syllabus.ts'

export function ScopePicker({ first }: { first: string }) {
  const { course } = usePractice()
  const [scope, setScope] = useState(first)
  const domains = course.syllabus.domains.filter((domain) => topicsOf(domain).length > 0)
  const competencies = competenciesOf(course).filter(({ topics }) => topics.length > 0)
  return (
    <>
      <select class="field" aria-label="Topic" value={scope} onChange={(event) => setScope(event.currentTarget.value)}>
        <option value="">All topics, missed first</option>
        <optgroup label="A whole domain">
          {domains.map((domain) => (
            <option key={domain.id} value={domainScope(domain)}>
              {domain.title}
            </option>
          ))}
        </optgroup>
        {competencies.map((competency) => (
          <optgroup key={competency.id} label={plainText(competency.title)}>
            {(competency.topics.length > 1 || competencyScope(competency) === first) && (
              <option value={competencyScope(competency)}>{plainText(competency.title)}: all</option>
            )}
            {onTopics(course.lessons, competency.topics).map(({ topic, title }) => (
              <option key={topic} value={topic}>
                {plainText(title)}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
      <a class="button" href={href(nextPath(scope))}>
        New drill
      </a>
    </>
  )
}
