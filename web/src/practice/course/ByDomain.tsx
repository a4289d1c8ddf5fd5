import type { ComponentChildren } from 'preact'
import { Text } from '../../ui/index.ts'
import { usePractice } from '../context.ts'
import { onTopics } from '../syllabus.ts'

interface ByDomainProps {
  /** What is listed. A competency that has none of it is left out. */
  items: { topic: string }[]
  /** Draws the list for the topics of one competency. */
  children: (topics: string[]) => ComponentChildren
}

/** A long list under the headings of the syllabus. */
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
            {competencies.map(({ id, title, topics }) => (
              <section key={id}>
                <h3>
                  <Text>{title}</Text>
                </h3>
                {children(topics)}
              </section>
            ))}
          </section>
        )
      })}
    </>
  )
}
