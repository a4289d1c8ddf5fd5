// The browser's store of the site's files, as the service worker and the page both see it.

/** Other sites on this origin have caches too. A release's cache has its id after this. */
export const cachePrefix = (scope: string) => `whymatch ${scope} `

/** What the versions of a hashed file have in common. */
export const withoutHash = (path: string) => path.slice(0, path.lastIndexOf('-'))

/** One for each release, oldest first. */
export async function ourCaches(scope: string): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(cachePrefix(scope)))
}

export async function keptURLs(scope: string): Promise<string[]> {
  const names = await ourCaches(scope)
  const requests = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()))
  return requests.flat().map(({ url }) => url)
}
