// The service worker. A file with a stable name comes from the network first, and refers only to
// hashed files, which never change: so no page mixes two releases. A new worker waits until the
// last tab of the old one is closed, and only then are the old files deleted. Nothing reloads a page.

import { cachePrefix, keptURLs, ourCaches, withoutHash } from '../caches.ts'

declare const self: ServiceWorkerGlobalScope

/** From web/build/offline.go. Every stable page and script of a release holds its id. */
declare const BUILD_RELEASE: { id: string; files: string[]; onNeed: string[] }

const release = BUILD_RELEASE
const { scope } = self.registration
const cacheName = cachePrefix(scope) + release.id
const networkPatienceMs = 3000

const isHashed = (path: string) => path.startsWith('assets/')
const isModule = (path: string) => isHashed(path) && path.endsWith('.wasm')

self.addEventListener('install', (event) => event.waitUntil(install()))
self.addEventListener('activate', (event) => event.waitUntil(activate()))

self.addEventListener('message', (event) => {
  const path = pathOf(event.data)
  if (release.onNeed.includes(path)) event.waitUntil(keep(path))
})

self.addEventListener('fetch', (event) => {
  if (event.request.method !== 'GET') return
  const path = pathOf(event.request.url)
  if (isHashed(path)) return event.respondWith(cacheFirst(path, event))
  // Some hosts redirect embed.html to embed.
  const stable = [path, `${path}.html`, `${path}index.html`].find((file) => release.files.includes(file))
  if (stable) event.respondWith(networkFirst(stable, event.request))
})

/** Relative to the site, if the address is inside it. */
function pathOf(url: string): string {
  const { origin, pathname } = new URL(url)
  return (origin + pathname).replace(scope, '')
}

async function install() {
  const inUse = new Set((await keptPaths()).map(withoutHash))
  const wanted = release.onNeed.filter((path) => inUse.has(withoutHash(path)))
  await Promise.all([...release.files, ...wanted].map(keep))
}

async function activate() {
  // The old worker may have fetched a module of this release since the install.
  const kept = await keptPaths()
  await Promise.all(release.onNeed.filter((path) => kept.includes(path)).map(keep))
  // Names come in the order of creation, and a later one is a release that is being installed.
  const names = await ourCaches(scope)
  await Promise.all(names.slice(0, names.indexOf(cacheName)).map((name) => caches.delete(name)))
  await self.clients.claim()
}

async function keptPaths(): Promise<string[]> {
  return (await keptURLs(scope)).map(pathOf)
}

/** Puts a file into this release's cache. It rejects if the host has another release's. */
async function keep(path: string) {
  const cache = await caches.open(cacheName)
  if (await cache.match(path)) return
  const response = isHashed(path)
    ? ((await caches.match(path)) ?? (await fetch(path)))
    : await fetch(path, { cache: 'no-cache' })
  if (!(await isGenuine(path, response))) throw new Error(`${path} is not of release ${release.id}`)
  // A navigation refuses a response that remembers a redirect.
  await cache.put(path, new Response(response.body, { headers: response.headers }))
}

async function isGenuine(path: string, response: Response): Promise<boolean> {
  if (!response.ok) return false
  if (!isHashed(path)) return !/\.(html|js)$/.test(path) || (await response.clone().text()).includes(release.id)
  // Some hosts answer with their front page for any file that is missing.
  return isModule(path) ? hasModuleHeader(response) : !response.headers.get('Content-Type')?.startsWith('text/html')
}

// A module's type says nothing: hosts get it wrong.
async function hasModuleHeader(response: Response): Promise<boolean> {
  return (await (await response.clone().blob()).slice(0, 4).text()) === '\0asm'
}

async function cacheFirst(path: string, event: FetchEvent): Promise<Response> {
  const kept = await caches.match(path)
  if (kept) return kept
  const response = await fetch(event.request)
  if (isModule(path)) event.waitUntil(keepModule(path, response.clone()))
  return response
}

async function keepModule(path: string, response: Response) {
  if (await isGenuine(path, response)) await (await caches.open(cacheName)).put(path, response)
}

async function networkFirst(path: string, request: Request): Promise<Response> {
  const fresh = fetch(request, { cache: 'no-cache' })
  const tooSlow = new Promise<undefined>((resolve) => setTimeout(resolve, networkPatienceMs))
  const response = await Promise.race([fresh.catch(() => undefined), tooSlow])
  if (response && response.status < 500) return response
  return (await caches.match(path, { cacheName })) ?? fresh
}
