import { sources } from '../engine/sources.ts'
import type { Snapshot } from '../playground/snapshots.ts'

const longestExcerpt = 60

const linesOf = ({ scenario }: Snapshot) => sources.flatMap((source) => scenario[source].split('\n'))

export const earlierTitle = ({ subject, requestTitle }: Snapshot) =>
  [subject ?? 'No policy yet', requestTitle].filter(Boolean).join(' · ')

/** Its first line that no other text of the same title has. */
function ownLine(snapshot: Snapshot, all: readonly Snapshot[]): string | undefined {
  const namesakes = all.filter((other) => other !== snapshot && earlierTitle(other) === earlierTitle(snapshot))
  if (namesakes.length === 0) return undefined
  const theirs = new Set(namesakes.flatMap(linesOf))
  const line = linesOf(snapshot).find((one) => one.trim() && !theirs.has(one))
  return line && `\`${line.trim().replaceAll('`', '').slice(0, longestExcerpt)}\``
}

/** Where a kept text came from, when it was set aside, and what else tells it from the others. */
export function earlierDetails(snapshot: Snapshot, all: readonly Snapshot[]): string {
  const { about, edited, takenAt } = snapshot
  const origin = about ? `${about.title}${edited ? ', edited' : ''}` : 'Your scenario'
  const time = takenAt && new Date(takenAt).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'medium' })
  return [origin, time, ownLine(snapshot, all)].filter(Boolean).join(' · ')
}
