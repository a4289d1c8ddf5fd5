import type { Stop } from '../../engine/index.ts'

export const isAPIServer = ({ by }: Stop) => by.kind === 'api-server'

/** The stops that one line names. The API server has several turns, and its first stands for them all. */
export function mainStops(way: readonly Stop[]): Stop[] {
  const firstTurn = way.find(isAPIServer)
  return way.filter((stop) => stop === firstTurn || !isAPIServer(stop))
}
