import { lazy } from '../ui/index.ts'

const details = () => import('./details.ts')

export const Checks = lazy(async () => (await details()).Checks)
export const Stops = lazy(async () => (await details()).Stops)
export const Written = lazy(async () => (await details()).Written)
