/** Mail and analytics tools add these to any link. */
export const isTracking = (name: string) => name.startsWith('utm')

/** Notes on the parameters of a fragment besides those that its form reads. The first of `read` names the form. */
export function unreadNotes(fragment: string, read: readonly [string, ...string[]]): string[] {
  const names = [...fragment.matchAll(/(?:^|&)([\w-]+)=/g)].map(([, name = '']) => name.toLowerCase())
  const isRead = (name: string, position: number) => read.includes(name) && names.indexOf(name) === position
  return names
    .filter((name, position) => !isRead(name, position) && !isTracking(name))
    .map((name) => `This link’s \`${name}\` was not read, because the link has its texts from \`${read[0]}\`.`)
}
