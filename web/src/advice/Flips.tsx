import { OutcomeBadge, plainText, Text } from '../ui/index.ts'
import { Failure } from './Failure.tsx'
import type { AdviceProps } from './props.ts'
import { changedTexts, useFlips } from './useFlips.ts'

/** The smallest changes that give the selected result another outcome. A fold has its own heading. */
export function Flips({ isFolded, ...props }: AdviceProps & { isFolded: boolean }) {
  const { flips, apply, error, retry, current, pending } = useFlips(props, 'flips')
  if (error) return <Failure what="What would change it" error={error} retry={retry} />
  if (flips.length === 0) return isFolded && !pending ? <p class="muted">No small change was found.</p> : null
  return (
    <div class="flips">
      {!isFolded && <p class="eyebrow">What would change it</p>}
      <ul class="plain-list" aria-label="What would change it" aria-busy={!current}>
        {flips.map((flip) => (
          <li key={flip.title}>
            <button type="button" class="flip" aria-disabled={!current} onClick={() => apply(flip)}>
              <span aria-hidden="true">
                <OutcomeBadge outcome={flip.outcome} size="icon" />
              </span>
              <span>
                <Text>{`${flip.title}.`}</Text> <span class="flip-action">{changedTexts(flip)}</span>
              </span>
            </button>
          </li>
        ))}
      </ul>
    </div>
  )
}

/** "It would pass if" and its clause. A title of another form is all clause. */
function splitTitle(title: string): { lead: string | undefined; clause: string } {
  const [, lead, clause = title] = /^(It would [^`]+? if) (.+)/s.exec(title) ?? []
  return { lead, clause }
}

/** The changes to the request that give the selected result another status. */
export function StatusFlips(props: AdviceProps) {
  const { flips, apply, error, retry, current } = useFlips(props, 'statusFlips')
  if (error) return <Failure what="What would change the status" error={error} retry={retry} />
  if (flips.length === 0) return null
  const titles = flips.map(({ title }) => splitTitle(title))
  return (
    <ul class="plain-list status-flips" aria-label="What would change the status" aria-busy={!current}>
      {flips.map((flip, position) => {
        const { lead, clause = '' } = titles[position] ?? {}
        return (
          <li key={flip.title}>
            {lead && <strong aria-hidden="true">{lead === titles[position - 1]?.lead ? 'or' : lead}</strong>}
            <button
              type="button"
              class="button fix"
              title={`${plainText(flip.title)}. ${changedTexts(flip)}.`}
              aria-label={plainText(flip.title)}
              aria-disabled={!current}
              onClick={() => apply(flip)}
            >
              <span>
                <Text>{clause}</Text>
              </span>
            </button>
          </li>
        )
      })}
    </ul>
  )
}
