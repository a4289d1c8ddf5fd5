import { lazy } from '../ui/index.ts'

/** The views beside the playground. Each is fetched when it is first shown. */
export const views = {
  Examples: lazy(async () => (await import('./ExamplePicker.tsx')).ExamplePicker),
  Practice: lazy(async () => (await import('../practice/Practice.tsx')).Practice),
  Saved: lazy(async () => (await import('../workspace/SavedDialog.tsx')).SavedDialog),
  Share: lazy(async () => (await import('../share/ShareDialog.tsx')).ShareDialog),
}

export type DialogName = Exclude<keyof typeof views, 'Practice'>
