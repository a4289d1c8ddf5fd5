import type { Stop } from '../../engine/index.ts'
import { Disclosure } from '../../ui/index.ts'
import { PlaceLink } from '../PlaceLink.tsx'
import type { AnswerView } from '../view.ts'
import { Diff } from './Diff.tsx'
import { isAPIServer, mainStops } from './mainStops.ts'
import type { WayProps } from './props.ts'
import { StopName } from './StopName.tsx'
import { WithDiffs } from './WithDiffs.tsx'

interface StopsProps extends WayProps {
  /** The position on the line of the one stop to show. */
  only: number | undefined
}

function Change({ view, stop }: { view: AnswerView; stop: Stop }) {
  return (
    <div class="stack">
      {stop.again && <p class="muted">The object has changed since this step’s turn, so the step runs once more.</p>}
      {stop.dropped && <p class="muted">This change is thrown away, because a rule of the same policy has failed.</p>}
      <Diff view={view} lines={stop.diff ?? []} />
    </div>
  )
}

function StopItem({ view, stop, folded }: { view: AnswerView; stop: Stop; folded: boolean }) {
  return (
    <li class="way-stop">
      <Disclosure summary={<StopName stop={stop} />} open={!folded}>
        <Change view={view} stop={stop} />
      </Disclosure>
      <PlaceLink view={view} at={stop.by.at} />
    </li>
  )
}

function StopList({ view, way, only }: { view: AnswerView; way: readonly Stop[]; only: number | undefined }) {
  const asked = mainStops(way)[only ?? -1]
  const isAsked = (stop: Stop) => stop === asked || (asked && isAPIServer(asked) && isAPIServer(stop))
  const shown = only === undefined ? way : way.filter(isAsked)
  if (shown.length === 0) return null
  return (
    <ol key={only} class="way-panel plain-list" aria-label="Changes to the object">
      {shown.map((stop, position) => (
        <StopItem key={position} view={view} stop={stop} folded={isAPIServer(stop) && stop !== asked} />
      ))}
    </ol>
  )
}

/** What each stop does to the object. The API server's many defaults are folded unless they were asked for. */
export function Stops({ only, ...props }: StopsProps) {
  return <WithDiffs {...props}>{({ way = [] }, view) => <StopList view={view} way={way} only={only} />}</WithDiffs>
}
