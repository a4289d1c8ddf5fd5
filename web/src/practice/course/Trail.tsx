import { plainText } from '../../ui/index.ts'
import { href, usePractice } from '../context.ts'
import { placeOf } from '../syllabus.ts'

/** Where a topic is in the syllabus, as links to those places on the map, and then the children. */
export function Trail({ topic, children }: { topic: string; children: string }) {
  const { domain, competency } = placeOf(usePractice().course, topic)
  return (
    <>
      <a href={href(`syllabus/domain/${domain.id}`)}>{domain.title}</a>
      {' › '}
      <a href={href(`syllabus/competency/${competency.id}`)}>{plainText(competency.title)}</a>
      {` › ${children}`}
    </>
  )
}
