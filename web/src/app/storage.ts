// Browsers throw on any use of storage that is blocked or full. The page works without it.

export type Store = 'sessionStorage' | 'localStorage'

const fullKey = (key: string) => `whymatch.${key}`

export function recall(store: Store, key: string): unknown {
  try {
    return JSON.parse(window[store].getItem(fullKey(key)) ?? 'null')
  } catch {
    return null
  }
}

/** Reports whether the value was stored. */
export function remember(store: Store, key: string, value: unknown): boolean {
  try {
    window[store].setItem(fullKey(key), JSON.stringify(value))
    return true
  } catch {
    return false
  }
}

/** What follows a prefix in each stored key that has it. */
export function keysAfter(store: Store, prefix: string): string[] {
  const start = fullKey(prefix)
  try {
    return Object.keys(window[store]).flatMap((key) => (key.startsWith(start) ? [key.slice(start.length)] : []))
  } catch {
    return []
  }
}
