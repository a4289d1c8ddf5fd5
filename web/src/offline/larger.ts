// Stores the larger module when the user asks. The service worker carries it on to each new release.
import { signal } from '@preact/signals'
import { fetchCounted, type SiteFile } from '../assets/fetch.ts'
import { asset, siteURL } from '../assets/index.ts'
import { messageOf } from '../engine/errors.ts'
import { keptURLs, ourCaches, withoutHash } from './caches.ts'

export type Storing =
  { stage: 'absent' | 'stored' } | { stage: 'downloading'; loaded: number } | { stage: 'failed'; cause: string }

/** Undefined until `look` has found that the site is kept offline. */
export const storing = signal<Storing>()

export const largerFile = () => asset('full')

/** The module of an earlier release counts, because the service worker is about to replace it. */
async function find(): Promise<Storing | undefined> {
  const registration = await navigator.serviceWorker.getRegistration(siteURL)
  if (registration?.scope !== siteURL.href || !registration.active) return undefined
  const kept = (await keptURLs(siteURL.href)).map(withoutHash)
  return { stage: kept.includes(withoutHash(largerFile().url)) ? 'stored' : 'absent' }
}

/** Brings `storing` up to date: a scenario or another tab may have stored the module. */
export async function look(): Promise<void> {
  const found = await find().catch(() => undefined) // plain HTTP, or site data is blocked
  if (storing.peek()?.stage !== 'downloading') storing.value = found
}

async function download(file: SiteFile): Promise<Blob> {
  const body = await fetchCounted(file, (loaded) => {
    storing.value = { stage: 'downloading', loaded }
  })
  const content = await new Response(body).blob().catch(() => undefined)
  if (!content) throw new Error('The download broke off.')
  // Some hosts answer with their front page for any file that is missing.
  if (content.size !== file.size)
    throw new Error('The host sent another file. If the site was updated, reload the page.')
  return content
}

/** The service worker stores what passes through it, but tells nobody whether that worked. */
async function keep(url: string, content: Blob): Promise<void> {
  if (await caches.match(url)) return
  const newest = (await ourCaches(siteURL.href)).at(-1)
  if (!newest) throw new Error('The site’s data was cleared. Reload the page.')
  const cache = await caches.open(newest)
  await cache.put(url, new Response(content)).catch((cause) => {
    throw new Error('The browser’s storage is full or blocked.', { cause })
  })
}

export async function storeLarger(): Promise<void> {
  const file = largerFile()
  storing.value = { stage: 'downloading', loaded: 0 }
  try {
    await keep(file.url, await download(file))
    storing.value = { stage: 'stored' }
  } catch (error) {
    storing.value = { stage: 'failed', cause: messageOf(error) }
  }
}
