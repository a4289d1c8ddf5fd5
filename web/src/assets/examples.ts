import type { Scenario } from '../generated/types.ts'
import { loadData } from './index.ts'

export interface ExampleInfo {
  name: string
  title: string
  lesson: string
  group: string
}

export interface Example extends ExampleInfo, Scenario {}

declare const BUILD_EXAMPLES: ExampleInfo[]
declare const BUILD_FIRST_EXAMPLE: Example

/** Every example in order, without its texts. */
export const examples = BUILD_EXAMPLES

/** Part of the script, so that the first answer waits for no other file. */
export const firstExample = BUILD_FIRST_EXAMPLE

export async function loadExample(name: string): Promise<Example | undefined> {
  if (name === firstExample.name) return firstExample
  return (await loadData<Example[]>('examples')).find((example) => example.name === name)
}
