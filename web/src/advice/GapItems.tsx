import { PlaceLink } from '../answer/PlaceLink.tsx'
import type { AnswerView } from '../answer/view.ts'
import type { Remark } from '../engine/index.ts'
import { Icon, Text } from '../ui/index.ts'

/** The items of a list of what was not explored. */
export function GapItems({ gaps, view }: { gaps: Pick<Remark, 'text' | 'at'>[]; view: AnswerView }) {
  return (
    <>
      {gaps.map(({ text, at }, position) => (
        <li key={position}>
          <Icon name="warning" />
          <p>
            <Text>{text}</Text> <PlaceLink view={view} at={at} />
          </p>
        </li>
      ))}
    </>
  )
}
