import { Badge, decisions, outcomes, statuses, Text } from '../ui/index.ts'
import type { Choice } from './model.ts'
import { Yaml } from './Yaml.tsx'

/** What a report holds. There, an error may come from a precondition as well as from the body. */
const results = {
  ...statuses,
  warn: { label: 'Warn', tone: 'undecided', icon: 'warning', meaning: 'A report does not score this violation.' },
  error: { ...statuses.error, label: 'Error', meaning: 'The rule cannot be run to its end.' },
} as const

export function lookOf({ outcome, result, decision }: Choice) {
  if (outcome) return outcomes[outcome]
  if (result) return results[result]
  return decision && decisions[decision]
}

/** A brief label leaves out what an outcome means. */
export function ChoiceLabel({ choice, brief }: { choice: Choice; brief?: boolean }) {
  if (choice.yaml) return <Yaml text={choice.yaml} />
  const look = lookOf(choice)
  const text = choice.text ?? (brief ? undefined : look?.meaning)
  return (
    <span class="option-text">
      {look && <Badge look={look} />}
      {text && (
        <span>
          <Text>{text}</Text>
        </span>
      )}
    </span>
  )
}
