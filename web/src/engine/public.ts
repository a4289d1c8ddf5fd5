// The entry point of dist/engine.js.

export { load } from './index.ts'
