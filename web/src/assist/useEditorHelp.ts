import type { Extension } from '@codemirror/state'
import type { Source } from '../engine/index.ts'
import type { Session } from '../playground/session.ts'
import { useAsync } from '../ui/index.ts'

/** Completion and hover help, fetched once there is an engine to ask. Editing works without them. */
export function useEditorHelp(session: Session, source: Source, wanted: boolean): Extension | undefined {
  const ready = wanted && session.evaluation.hasAnswered.value
  return useAsync(
    async () => (ready ? (await import('./editorHelp.tsx')).editorHelp(session, source) : undefined),
    [session, source, ready],
  ).value
}
