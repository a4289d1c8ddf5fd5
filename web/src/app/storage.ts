// Browsers throw on any use of storage that is blocked or full. The page works without it.

export type Store = 'sessionStorage' | 'localStorage'

export function recall(store: Store, key: string): unknown {
  try {
    return JSON.parse(window[store].getItem(`whymatch.${key}`) ?? 'null')
  } catch {
    return null
  }
}

/** Reports whether the value was stored. */
export function remember(store: Store, key: string, value: unknown): boolean {
  try {
    window[store].setItem(`whymatch.${key}`, JSON.stringify(value))
    return true
  } catch {
    return false
  }
}
