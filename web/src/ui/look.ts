import type { IconName } from './Icon.tsx'

/** How an outcome, a status or a decision is shown. The word and the icon say all that the colour says. */
export interface Look<Tone extends string = string> {
  label: string
  /** The value for `data-tone`, which sets --tone and --tone-soft. */
  tone: Tone
  icon: IconName
  meaning: string
}
