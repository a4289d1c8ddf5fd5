import type { Coverage, Hole } from '../engine/index.ts'

const headings: Record<Hole['cause'], string> = {
  rule: 'Left out by the policy',
  exception: 'Excepted',
  cluster: 'Left out by Kyverno’s settings',
  scope: 'Whole operations and kinds',
}

/** The holes under the heading of each cause that has any. */
export function byCause({ holes }: Coverage): { heading: string; holes: Hole[] }[] {
  return Object.entries(headings)
    .map(([cause, heading]) => ({ heading, holes: holes.filter((hole) => hole.cause === cause) }))
    .filter((group) => group.holes.length > 0)
}
