import type { Admission } from '../../engine/index.ts'

/** Something is changed or written, and the report was made without traces. */
export function lacksDiffs({ way = [], afterwards = [] }: Admission): boolean {
  const changes = [...way, ...afterwards]
  return changes.length > 0 && !changes.some(({ diff }) => diff)
}
