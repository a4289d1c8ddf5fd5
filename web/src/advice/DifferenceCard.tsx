import { Fragment } from 'preact'
import { PlaceLink } from '../answer/PlaceLink.tsx'
import { type AnswerView, pointsAt } from '../answer/view.ts'
import { Diff } from '../answer/way/Diff.tsx'
import type { Difference, RuleAnswer } from '../engine/index.ts'
import { Button, Text } from '../ui/index.ts'

interface SideProps {
  name: string
  answer: RuleAnswer
  view: AnswerView
}

function Side({ name, answer: { effect, action, status, reason, at }, view }: SideProps) {
  return (
    <div class="rule-side" {...pointsAt(view, at ? [at] : [])}>
      <dt>
        <span class="muted">{name}</span>
        <span class="rule-effect" data-action={action} data-status={status}>
          {effect}
        </span>
      </dt>
      <dd>
        <Text>{reason}</Text> <PlaceLink view={view} at={at} />
      </dd>
    </div>
  )
}

interface DifferenceCardProps {
  difference: Difference
  view: AnswerView
  onTry: (difference: Difference) => void
}

/** Some requests, and what each side does with one of them. */
export function DifferenceCard({ difference, view, onTry }: DifferenceCardProps) {
  const { request, derived, rules, objects = [] } = difference
  const [before, after] = [difference.old.decision, difference.new.decision]
  const course = before === after ? `${before} on both sides` : `${before} → ${after}`
  return (
    <li>
      <div class="difference-head">
        <div>
          {(derived?.scope ?? [request.title]).map((phrase) => (
            <p key={phrase} class="difference-title">
              {derived ? <Text>{phrase}</Text> : phrase}
            </p>
          ))}
          <p class="hole-reason muted">
            {derived ? (
              <>
                For example, {request.title} <Text>{derived.with ?? ''}</Text>
              </>
            ) : (
              <PlaceLink view={view} at={request.at} />
            )}
            {before && (
              <>
                {' · '}
                <span class="difference-course">{course}</span>
              </>
            )}
          </p>
        </div>
        {derived && (
          <Button small aria-label={`Try it: ${request.title}`} onClick={() => onTry(difference)}>
            Try it
          </Button>
        )}
      </div>
      {rules.map((rule, position) => (
        <Fragment key={position}>
          {rules.length > 1 && <p class="eyebrow">{[rule.new.policy, rule.new.rule].filter(Boolean).join(' / ')}</p>}
          <dl>
            <Side name="old" answer={rule.old} view={view} />
            <Side name="new" answer={rule.new} view={view} />
          </dl>
        </Fragment>
      ))}
      {objects.map(({ title, diff }) => (
        <div key={title}>
          <p class="hole-reason muted">
            <Text>{title}</Text>
          </p>
          <Diff view={view} lines={diff} />
        </div>
      ))}
    </li>
  )
}
