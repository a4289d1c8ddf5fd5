import { href, usePractice } from '../context.ts'
import { jumpTo } from '../Page.tsx'
import { domainScope } from '../scope.ts'
import { percentTaught } from '../syllabus.ts'

/** The exam as one bar, with a piece for each domain that leads to its part of the map. */
export function Weights() {
  const { domains } = usePractice().course.syllabus
  return (
    <nav class="weights stack" aria-label="Domains">
      <ul class="plain-list">
        {domains.map((domain) => {
          const { id, title, weight } = domain
          const place = domainScope(domain)
          return (
            <li key={id} style={{ '--weight': weight, '--taught': `${percentTaught(domain)}%` }}>
              {/* The address may be this link's already, and then it changes nothing. */}
              <a href={href(`syllabus/${place}`)} onClick={() => location.hash.endsWith(place) && jumpTo(place)}>
                <span class="weight-bar" />
                <strong>{weight}%</strong> {title}
              </a>
            </li>
          )
        })}
      </ul>
      <p class="weights-key" aria-hidden="true">
        <span class="weight-bar taught" /> Taught here <span class="weight-bar" /> Left to Kyverno’s docs
      </p>
    </nav>
  )
}
