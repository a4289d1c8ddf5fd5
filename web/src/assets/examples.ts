import type { Scenario } from '../generated/types.ts'
import { loadData } from './index.ts'

export interface ExampleInfo {
  name: string
  title: string
  lesson: string
  group: string
}

export interface Example extends ExampleInfo, Scenario {}

declare const BUILD_FIRST_EXAMPLE: Example

/** Part of the script, so that the first answer waits for no other file. */
export const firstExample = BUILD_FIRST_EXAMPLE

/** Every example, in order. */
export const loadExamples = () => loadData<Example[]>('examples')

export async function loadExample(name: string): Promise<Example | undefined> {
  if (name === firstExample.name) return firstExample
  return (await loadExamples()).find((example) => example.name === name)
}
