import type { ComponentChildren } from 'preact'
import { PlaceLink } from '../answer/PlaceLink.tsx'
import { pointsAt } from '../answer/view.ts'
import type { Example } from '../engine/index.ts'
import { Button, OutcomeBadge, plainText, Text } from '../ui/index.ts'
import { byCause } from './causes.ts'
import { GapItems } from './GapItems.tsx'
import type { CoverageProps } from './props.ts'

interface GroupProps {
  heading: string
  /** It is a part of the list of holes. */
  isMinor?: boolean
  children: ComponentChildren
}

function Group({ heading, isMinor, children }: GroupProps) {
  return (
    <section class="holes">
      {isMinor ? <h3 class="eyebrow">{heading}</h3> : <h2>{heading}</h2>}
      <ul class="boxed-list plain-list" aria-label={heading}>
        {children}
      </ul>
    </section>
  )
}

/** Some requests, with the answer for one of them and the way to try it. */
function Entry({ title, example, view, onTry }: CoverageProps & { title: string; example: Example }) {
  return (
    <li {...pointsAt(view, example.at ? [example.at] : [])}>
      <OutcomeBadge outcome={example.outcome} size="icon" explained />
      <div>
        <p class="hole-title">
          <Text>{title}</Text>
        </p>
        <p class="hole-reason muted">
          <Text>{example.summary}</Text> <PlaceLink view={view} at={example.at} />
        </p>
      </div>
      <Button
        small
        aria-label={`Try it: ${plainText(title)}`}
        title={`Put ${plainText(example.title)} in the place of the selected request`}
        onClick={() => onTry(example)}
      >
        Try it
      </Button>
    </li>
  )
}

export function Holes(props: CoverageProps) {
  if (props.drawn.holes.length === 0) return <p class="muted">No request was found that gets past the rule.</p>
  return (
    <>
      {byCause(props.drawn).map(({ heading, holes }) => (
        <Group key={heading} heading={heading} isMinor>
          {holes.map(({ title, example }, position) => (
            <Entry key={position} {...props} title={title} example={example} />
          ))}
        </Group>
      ))}
    </>
  )
}

/** These are no holes: an error may well block the request. */
export function Undecided(props: CoverageProps) {
  if (props.drawn.undecided.length === 0) return null
  return (
    <Group heading="Errors and unknowns">
      {props.drawn.undecided.map((example, position) => (
        <Entry key={position} {...props} title={`For example, ${example.title}`} example={example} />
      ))}
    </Group>
  )
}

export function Gaps({ drawn, view }: CoverageProps) {
  if (drawn.gaps.length === 0) return null
  return (
    <Group heading="What was not explored">
      <GapItems gaps={drawn.gaps} view={view} />
    </Group>
  )
}
