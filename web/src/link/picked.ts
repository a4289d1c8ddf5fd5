// The selected result in a link: "REQUEST.RULE", and ".NAME" for a folded autogen variant.

/** Both count from 0, and `origin` among all of the report's rules. */
export interface Picked {
  request: number
  origin: number
  variant?: string
}

export const writePicked = ({ request, origin, variant }: Picked) =>
  [request, origin, ...(variant ? [variant] : [])].join('.')

/** What cannot be read selects nothing: the texts matter more. */
export function readPicked(written: unknown): Picked | undefined {
  const [, request, origin, variant] = /^(\d+)\.(\d+)(?:\.(.+))?$/.exec(String(written)) ?? []
  return request ? { request: Number(request), origin: Number(origin), ...(variant && { variant }) } : undefined
}
