import type { Report, TransferRedacted } from '../engine/index.ts'
import { Notice } from '../ui/index.ts'
import type { Async } from '../ui/useAsync.ts'

interface SecretsNoticeProps {
  secrets: Async<TransferRedacted>
  leaveOut: boolean
  onLeaveOut: (leaveOut: boolean) => void
  /** The answers for the text as it was typed, and as it would be shared. */
  typed: Report | undefined
  shared: Report | undefined
}

const list = (items: string[]) => new Intl.ListFormat('en').format(items)
const outcomesOf = (report: Report) => report.results.map(({ outcome }) => outcome).join()

export function SecretsNotice({ secrets, leaveOut, onLeaveOut, typed, shared }: SecretsNoticeProps) {
  if (secrets.error) {
    return <Notice severity="warning">The text could not be checked for secrets, so read it over first.</Notice>
  }
  const { found = [], unchecked = [] } = secrets.value ?? {}
  const changed = leaveOut && typed && shared && outcomesOf(typed) !== outcomesOf(shared)
  return (
    <>
      {found.length > 0 && (
        <Notice severity="warning">
          <p>The text holds {list(found)}. Anyone who gets what you share can read it.</p>
          <label class="share-choice">
            <input type="checkbox" checked={leaveOut} onChange={(event) => onLeaveOut(event.currentTarget.checked)} />
            <span>
              <strong>Leave it out.</strong> Placeholders take its place, and your editors keep it.
            </span>
          </label>
          {changed && <p>With the placeholders, the answer is not the same as yours.</p>}
        </Notice>
      )}
      {unchecked.length > 0 && (
        <Notice severity="warning">
          There may be a Secret’s data or a password in the {list(unchecked)}. It cannot be found and left out until
          that text is valid YAML.
        </Notice>
      )}
    </>
  )
}
