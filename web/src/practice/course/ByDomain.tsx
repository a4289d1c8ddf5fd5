import type { ComponentChildren } from 'preact'
import { usePractice } from '../context.ts'
import { type Competency, onTopics } from '../syllabus.ts'

interface ByDomainProps {
  /** What is listed. A competency that has none of it is left out. */
  items: { topic: string }[]
  /** Draws the list for the competencies of one domain. */
  children: (competencies: Competency[]) => ComponentChildren
}

/** A long list under the syllabus's domains. */
export function ByDomain({ items, children }: ByDomainProps) {
  const { domains } = usePractice().course.syllabus
  return (
    <>
      {domains.map((domain) => {
        const competencies = domain.competencies.filter(({ topics }) => onTopics(items, topics).length > 0)
        if (competencies.length === 0) return null
        return (
          <section key={domain.id} class="by-domain stack">
            <h2>{domain.title}</h2>
            {children(competencies)}
          </section>
        )
      })}
    </>
  )
}
