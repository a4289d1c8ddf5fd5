import { Badge, decisions, outcomes, statuses, Text } from '../ui/index.ts'
import type { Choice } from './model.ts'
import { Yaml } from './Yaml.tsx'

export function lookOf({ outcome, status, decision }: Choice) {
  if (outcome) return outcomes[outcome]
  // As a result, an error may come from a precondition as well as from the body.
  if (status === 'error') return { ...statuses.error, label: 'Error', meaning: 'The rule cannot be run to its end.' }
  if (status) return statuses[status]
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
