import { lazy } from '../ui/index.ts'

/** The views that are worked out after the answer is on screen. Each is loaded when first shown. */
export const advice = {
  /** In the selected result's card, as is the next. */
  Flips: lazy(async () => (await import('../advice/Flips.tsx')).Flips),
  StatusFlips: lazy(async () => (await import('../advice/Flips.tsx')).StatusFlips),
  /** In the playground's Coverage tab. */
  Coverage: lazy(async () => (await import('../advice/Coverage.tsx')).Coverage),
  /** Under the invitation that is shown for a policy with no request. */
  WriteRequest: lazy(async () => (await import('../advice/WriteRequest.tsx')).WriteRequest),
}
