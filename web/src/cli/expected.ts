// What an embed, a scenario folder or a flag can expect.

import { outcomes } from '../ui/outcomes.ts'
import { decisions, statuses } from '../ui/statuses.ts'

const vocabularies = {
  outcome: { noun: 'an outcome', words: outcomes },
  status: { noun: 'a status', words: statuses },
  decision: { noun: 'a decision', words: decisions },
}

export type Aspect = keyof typeof vocabularies
export type Expected = Partial<Record<Aspect, string>>

/** What is expected, from the outcome on. */
export function aspectsOf(expected: Expected): Aspect[] {
  return (Object.keys(vocabularies) as Aspect[]).filter((aspect) => expected[aspect] !== undefined)
}

/** Says which expected word does not exist, if there is one. */
export function unknownWord(expected: Expected): string | undefined {
  for (const aspect of aspectsOf(expected)) {
    const { noun, words } = vocabularies[aspect]
    const word = expected[aspect] ?? ''
    if (!Object.hasOwn(words, word)) return `\`${word}\` is not ${noun}. Use one of: ${Object.keys(words).join(', ')}.`
  }
  return undefined
}
