import { Button, Notice, Text } from '../ui/index.ts'
import type { Session } from './session.ts'

export function SessionMessage({ session }: { session: Pick<Session, 'message'> }) {
  const message = session.message.value
  if (!message) return null
  const { text, severity = 'info', action } = message
  const button = action && (
    <Button small onClick={action.run}>
      {action.label}
    </Button>
  )
  return (
    <div class="session-message">
      <Notice severity={severity} actions={button} onDismiss={() => (session.message.value = undefined)}>
        <Text>{text}</Text>
      </Notice>
    </div>
  )
}
