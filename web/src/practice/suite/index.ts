// Few lessons and challenges are about a test file, so their code is fetched on first need.
import { lazy } from '../../ui/index.ts'

export const SuiteWorkbench = lazy(async () => (await import('./SuiteWorkbench.tsx')).SuiteWorkbench)
export const SuiteChallenge = lazy(async () => (await import('./SuiteChallenge.tsx')).SuiteChallenge)
