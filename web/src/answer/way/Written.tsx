import { useState } from 'preact/hooks'
import type { Afterward } from '../../engine/index.ts'
import { Button, count, Disclosure } from '../../ui/index.ts'
import { PlaceLink } from '../PlaceLink.tsx'
import type { AnswerView } from '../view.ts'
import { Diff } from './Diff.tsx'
import type { WayProps } from './props.ts'
import { WrittenName } from './StopName.tsx'
import { WithDiffs } from './WithDiffs.tsx'

const objectsAtOnce = 10

function WrittenList({ view, objects }: { view: AnswerView; objects: readonly Afterward[] }) {
  const [length, setLength] = useState(objectsAtOnce)
  return (
    <ol class="way-panel plain-list" aria-label="Written afterwards">
      {objects.slice(0, length).map((object, position) => (
        <li key={position} class="way-stop">
          <Disclosure summary={<WrittenName object={object} />} open={position === 0}>
            {object.diff ? <Diff view={view} lines={object.diff} /> : <p class="muted">It stays as it is.</p>}
          </Disclosure>
          <PlaceLink view={view} at={object.by.at} />
        </li>
      ))}
      {objects.length > length && (
        <li>
          <Button small variant="quiet" onClick={() => setLength(length * 2)}>
            Show more: {count(objects.length - length, 'object')} left
          </Button>
        </li>
      )}
    </ol>
  )
}

/** The objects that are created or changed once the request is in: all of them, or those of one rule. */
export function Written({ ruleIndex, ...props }: WayProps & { ruleIndex?: number }) {
  const isAsked = ({ by }: Afterward) => ruleIndex === undefined || by.ruleIndex === ruleIndex
  return (
    <WithDiffs {...props}>
      {({ afterwards = [] }, view) => <WrittenList view={view} objects={afterwards.filter(isAsked)} />}
    </WithDiffs>
  )
}
