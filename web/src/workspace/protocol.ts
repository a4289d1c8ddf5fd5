// What the page and the store's worker say to each other. See wasm/store/workspace/call.go.
import type { Scenario } from '../engine/index.ts'

export interface Saved extends Scenario {
  name: string
  /** RFC 3339. */
  saved?: string
}

export interface Entry {
  name: string
  saved?: string
  /** Changes whenever the texts do. */
  revision: string
  /** Why it cannot be opened. */
  unreadable?: string
}

/** The texts that a learner typed in a lesson or a challenge. */
export interface Attempt extends Scenario {
  /** Its path in a link. */
  exercise: string
}

export interface Archive {
  scenarios: Saved[]
  attempts?: Attempt[]
  progress?: unknown
}

export interface Imported {
  added: number
  renamed: number
  present: number
}

export interface Methods {
  list(): Entry[]
  read(name: string): Saved & Entry
  save(scenario: Saved & { revision?: string }): Entry
  rename(names: { from: string; to: string }): string
  delete(name: string): Saved | null
  progress(): unknown
  setProgress(progress: unknown): null
  export(): { archive: Archive; leftOut: string[] }
  parseArchive(text: string): Archive
  import(scenarios: Saved[]): Imported
}

export type Cause = 'full' | 'unavailable' | 'damaged' | 'newer' | 'missing' | 'bad-name'

export type Request = { module: WebAssembly.Module } | { method: keyof Methods; argument: string }

export type Reply = { json: string } | { code: Cause; detail: string }
