import type { Report } from '../engine/index.ts'
import { shortUsername } from './username.ts'

/** It names the requester only where that tells requests apart. */
export function requestTitle({ requests }: Report, index: number): string {
  const { title = '', username } = requests[index] ?? {}
  const requesterVaries = requests.some((other) => other.username !== username)
  return requesterVaries && username ? `${title} by ${shortUsername(username)}` : title
}
