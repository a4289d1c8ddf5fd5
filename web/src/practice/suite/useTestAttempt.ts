import type { Connection } from '../../playground/connection.ts'
import { useAsync } from '../../ui/index.ts'
import { usePractice } from '../context.ts'
import type { Suite, TestMark } from '../model.ts'
import { useAttempt } from '../useAttempt.ts'

export const testFileName = 'kyverno-test.yaml'

/** A mark with the text that its lines refer to. */
export interface Marked extends TestMark {
  test: string
}

export async function markTest(connection: Connection, { task }: Suite, test: string): Promise<Marked> {
  const engine = await connection.engine()
  return { ...(await engine.call('markTest', { task, test })), test }
}

/** A test file that is kept under the task's path, as the attempt's policy text, and is marked as it changes. */
export function useTestAttempt(exercise: string, suite: Suite) {
  const { connection } = usePractice()
  const { session, changed } = useAttempt(exercise, suite.start)
  const test = session.scenario.value.policy
  const marking = useAsync(() => markTest(connection, suite, test), [test])
  return { session, changed, marking }
}

export type TestAttempt = ReturnType<typeof useTestAttempt>
