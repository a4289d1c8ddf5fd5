import { useEffect, useState } from 'preact/hooks'
import { messageOf } from '../engine/errors.ts'

export interface Async<T> {
  /** The latest value. While `pending`, it is the one for the previous inputs. */
  value?: T
  error?: string
  pending: boolean
  retry: () => void
}

/** Runs `task` after painting, whenever its inputs change, and drops answers about older inputs. */
export function useAsync<T>(task: () => Promise<T>, inputs: readonly unknown[]): Async<T> {
  const [attempt, setAttempt] = useState(0)
  const [settled, setSettled] = useState<{ value?: T; error?: string; key?: unknown[] }>({})
  const key = [...inputs, attempt]
  useEffect(() => {
    let wanted = true
    task().then(
      (value) => wanted && setSettled({ value, key }),
      (error: unknown) => wanted && setSettled({ error: messageOf(error), key }),
    )
    return () => {
      wanted = false
    }
  }, key)
  const pending = !settled.key?.every((input, index) => Object.is(input, key[index]))
  return { ...settled, pending, retry: () => setAttempt(attempt + 1) }
}
