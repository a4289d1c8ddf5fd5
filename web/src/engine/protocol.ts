// The messages between instance.ts and worker.ts. Each request gets one reply.

import type { SiteFile } from '../assets/fetch.ts'
import type { Scenario } from './api.ts'

export type Request =
  | { kind: 'start'; module: WebAssembly.Module | SiteFile }
  | { kind: 'call'; method: string; params: string; changed: Partial<Scenario> }

export type CallReply = { kind: 'answer'; json: string } | { kind: 'needs-full' } | { kind: 'refused'; message: string }

export type Reply =
  (CallReply & { memory: number }) | { kind: 'started'; module: WebAssembly.Module } | { kind: 'died'; message: string }

/** Comes before the reply to a start from a file. */
export type Downloaded = { kind: 'downloaded'; bytes: number }
