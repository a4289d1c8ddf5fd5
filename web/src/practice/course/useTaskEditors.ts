import { useLayoutEffect } from 'preact/hooks'
import type { Session } from '../../playground/session.ts'
import type { Lesson } from '../model.ts'

/** An empty cluster text is hidden, unless the task is to write one. */
export function useTaskEditors(session: Session, { edits }: Lesson['task']): void {
  useLayoutEffect(() => {
    if (edits.includes('cluster')) session.clusterOpen.value = true
  }, [session])
}
