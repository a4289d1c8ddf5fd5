import type { Admission } from '../../engine/index.ts'

/** What kubectl prints on behalf of policies. It is empty if they have nothing to say. */
export function kubectlOutput({ warnings = [], message }: Admission): string {
  const error = message ? [`Error from server: ${message.trimEnd()}`] : []
  return [...warnings.map((warning) => `Warning: ${warning}`), ...error].join('\n')
}
