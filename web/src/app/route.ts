import { signal } from '@preact/signals'

export type Route = { view: 'playground' } | { view: 'practice'; path: string }

export function routeOf(fragment: string): Route {
  const practice = /^#\/practice(?:\/(.*))?$/.exec(fragment)
  return practice ? { view: 'practice', path: practice[1] ?? '' } : { view: 'playground' }
}

export const route = signal(routeOf(location.hash))

addEventListener('hashchange', () => {
  route.value = routeOf(location.hash)
})

/** The playground then writes its own address into the new history entry. */
export function showPlayground(): void {
  if (route.peek().view === 'playground') return
  history.pushState(null, '', '#')
  route.value = { view: 'playground' }
}
