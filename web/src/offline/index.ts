import { siteURL } from '../assets/index.ts'

/** Makes the site work offline from now on. Call it after the first answer, so that it competes with nothing. */
export async function keepOffline(): Promise<void> {
  try {
    await navigator.serviceWorker.register(new URL('service-worker.js', siteURL))
  } catch {
    return // plain HTTP, or site data is blocked: the page works as long as it is online
  }
  const { active } = await navigator.serviceWorker.ready
  // On a first visit, the module with CEL can arrive before the worker sees any request.
  new PerformanceObserver((entries) => {
    for (const { name, workerStart } of entries.getEntries() as PerformanceResourceTiming[]) {
      if (workerStart === 0 && name.endsWith('.wasm')) active?.postMessage(name)
    }
  }).observe({ type: 'resource', buffered: true })
  const offer = await import('./Offer.tsx').catch(() => undefined) // Saved makes the same offer
  await offer?.offerWhenIdle()
}
