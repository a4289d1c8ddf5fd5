// What the launcher's two threads tell each other.

/** What the program starts with. cmd/whymatch/internal/launcher reads it. */
export interface Launch {
  args: string[]
  /** Each is NAME=VALUE. */
  environment: string[]
  /** The width of standard output and of standard error, or 0 for one that is no terminal. */
  columns: [number, number]
}

export type Call = { kind: 'read' } | { kind: 'write'; fd: 1 | 2; bytes: Uint8Array }

export type Message = (Call & { id: number }) | { kind: 'exit'; code: number; crash: string }

export interface Reply {
  id: number
  /** All of standard input, for a read. */
  bytes?: Uint8Array
  /** Such as "EISDIR". */
  errorCode?: string
}
