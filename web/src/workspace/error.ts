import type { Cause } from './protocol.ts'

/** Why saved work could not be read or changed. The message is for the user. */
export class WorkspaceError extends Error {
  override readonly name = 'WorkspaceError'

  constructor(
    readonly code: Cause,
    detail: string,
  ) {
    super(explain(code, detail))
  }
}

function explain(code: Cause, detail: string): string {
  if (code === 'full') {
    return 'This browser’s storage is full, so this was not saved. What was saved before is unharmed. Delete a saved scenario or free some disk space, and try again.'
  }
  if (code === 'unavailable') {
    return `This browser’s storage is unavailable, so nothing can be saved or opened here (${detail.replace(/\.$/, '')}). The playground still works, and a link or a download keeps a scenario.`
  }
  return detail
}
