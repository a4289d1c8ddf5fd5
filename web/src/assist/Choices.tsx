import { messageOf } from '../engine/errors.ts'
import type { AssistField } from '../engine/index.ts'
import type { Session } from '../playground/session.ts'
import { Button, MenuItem, Notice, useAsync } from '../ui/index.ts'

interface ChoicesProps {
  session: Session
  field: AssistField
  /** Which of the text's requests. */
  index: number
  onChosen: () => void
}

/** The values that are worth trying for one field of a request. */
export function Choices({ session, field, index, onChosen }: ChoicesProps) {
  const scenario = session.scenario.value
  const offered = useAsync(
    async () => (await session.connection.engine()).call('requestChoices', { field, index }, scenario),
    [scenario, field, index],
  )

  async function choose(value: string, group?: string) {
    onChosen()
    session.selection.holdRequest()
    try {
      const engine = await session.connection.engine()
      const fix = await engine.call('changeRequest', { control: { field, index }, value, group }, scenario)
      if (fix.edits.length > 0) session.applyFix(fix, scenario)
      else session.message.value = { text: 'The request stays as it is.' }
    } catch (error) {
      session.message.value = { text: `Nothing was changed: ${messageOf(error)}`, severity: 'error' }
    }
  }

  function submit(event: SubmitEvent) {
    event.preventDefault()
    void choose(String(new FormData(event.currentTarget as HTMLFormElement).get('value')).trim())
  }

  if (offered.error) return <Notice severity="error">{offered.error}</Notice>
  return (
    <>
      {offered.value?.choices.map(({ value, group, label, help, current }) => (
        <MenuItem key={label} label={label} help={help} current={current} onClick={() => choose(value, group)} />
      ))}
      {offered.value?.other && (
        <form class="choice-other" onSubmit={submit}>
          <input
            class="field"
            name="value"
            required
            pattern=".*\S.*"
            autocomplete="off"
            autocapitalize="none"
            spellcheck={false}
            aria-label={offered.value.other}
            placeholder={offered.value.other}
          />
          <Button type="submit">Set</Button>
        </form>
      )}
    </>
  )
}
