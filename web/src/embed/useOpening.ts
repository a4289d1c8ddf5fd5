import { useRef } from 'preact/hooks'
import { LinkError } from '../link/index.ts'
import { useAsync } from '../ui/index.ts'

/** useAsync, with no `retry` when the fault is in the link or the element: trying again would not help. */
export function useOpening<T>(open: () => Promise<T>, inputs: readonly unknown[]) {
  const hopeless = useRef(false)
  const { value, error, retry } = useAsync(
    () =>
      open().catch((cause: unknown) => {
        hopeless.current = cause instanceof LinkError
        throw cause
      }),
    inputs,
  )
  return { value, error, retry: hopeless.current ? undefined : retry }
}
