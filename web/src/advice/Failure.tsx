import { Button, Notice } from '../ui/index.ts'

export function Failure({ what, error, retry }: { what: string; error: string; retry: () => void }) {
  return (
    <Notice
      severity="warning"
      actions={
        <Button small onClick={retry}>
          Try again
        </Button>
      }
    >
      {what} could not be worked out: {error}
    </Notice>
  )
}
