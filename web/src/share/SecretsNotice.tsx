import type { Redaction, RedactReplacement } from '../engine/index.ts'
import { sourceLabels } from '../playground/sources.ts'
import { Button, count, Notice } from '../ui/index.ts'

const mostListed = 50

interface ChoiceProps {
  included: boolean
  onInclude: (included: boolean) => void
}

interface SecretsNoticeProps extends ChoiceProps {
  redaction: Redaction
  /** Whether leaving them out changes the answer. Undefined until that is known. */
  changesAnswer: boolean | undefined
  hasAnswer: boolean
}

export function SecretsNotice({ redaction, included, onInclude, changesAnswer, hasAnswer }: SecretsNoticeProps) {
  const { replaced, withheld } = redaction
  const places = count(replaced.length + withheld.length, 'place')
  return (
    <div class="share-secrets">
      <Notice severity={included || changesAnswer ? 'warning' : 'info'}>
        <p>
          <strong>{included ? 'Secrets are included.' : 'Secrets are left out.'}</strong>{' '}
          {included
            ? `Anyone who gets what you share can read them, in ${places}:`
            : `Your editors keep them. Replaced in ${places}:`}
        </p>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls, also by keyboard */}
        <ul class="share-fields" aria-label="Secrets" tabIndex={0}>
          {withheld.map((source) => (
            <li key={source}>
              <span class="muted">{sourceLabels[source]}</span>
              <span>all of it: it may hold a secret, and is not valid YAML</span>
            </li>
          ))}
          {replaced.slice(0, mostListed).map((replacement, position) => (
            <Field key={position} {...replacement} />
          ))}
          {replaced.length > mostListed && <li>and {count(replaced.length - mostListed, 'other')}</li>}
        </ul>
        {!included && hasAnswer && <p>{effectOnAnswer(changesAnswer)}</p>}
        <Choice included={included} onInclude={onInclude} />
      </Notice>
    </div>
  )
}

export function UncheckedNotice({ onRetry, ...choice }: ChoiceProps & { onRetry: () => void }) {
  const retry = (
    <Button small onClick={onRetry}>
      Retry
    </Button>
  )
  return (
    <Notice severity="warning" actions={retry}>
      <p>The text could not be checked for secrets, so it is only shared if you ask.</p>
      <Choice {...choice} />
    </Notice>
  )
}

function Choice({ included, onInclude }: ChoiceProps) {
  return (
    <label class="share-choice">
      <input type="checkbox" checked={included} onChange={(event) => onInclude(event.currentTarget.checked)} />
      Include secrets this time
    </label>
  )
}

function Field({ source, line, field }: RedactReplacement) {
  return (
    <li>
      <span class="muted">
        {sourceLabels[source]}, line {line}
      </span>
      {field ? <code>{field}</code> : <span>comment or repeated key</span>}
    </li>
  )
}

function effectOnAnswer(changes: boolean | undefined) {
  if (changes === undefined) return 'Comparing the answers…'
  return changes ? <strong>Without them, the answer is not the same as yours.</strong> : 'The answer stays the same.'
}
