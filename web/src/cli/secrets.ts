// Says what `explain` left out.

import type { Secrets } from './concealed.ts'
import { type Input, locate, place } from './input.ts'
import { hanging, indent, inert, type Line, prose, sentence, styled } from './terminal.ts'

const mostListed = 20

export function describeSecrets(input: Input, { replaced, withheld, answerChanges }: Secrets): Line[] {
  const places = replaced
    .slice(0, mostListed)
    .map((at) => `${inert(at.field || 'comment or repeated key')} ${styled('dim', `(${place(input, at)})`)}`)
  const more = replaced.length > mostListed ? [`and ${replaced.length - mostListed} more`] : []
  const texts = withheld.map((source) => `all of the ${source}, which is not valid YAML and may hold one`)
  return [
    prose(styled('bold', 'Secrets are left out:')),
    ...indent([...places, ...more, ...texts].map(hanging)),
    prose(sentence(`${effectOnAnswer(answerChanges)}Add \`--include-secrets\` to keep them.`)),
  ]
}

function effectOnAnswer(changes: boolean | undefined): string {
  if (changes === undefined) return ''
  return changes
    ? 'The outcomes, statuses and decisions above are those of your text. Without its secrets, as in a link, the answer is not the same. '
    : 'The answer is the same without them. '
}

/** For --json, where every place also has its file. */
export function secretsWithFiles(input: Input, secrets: Secrets) {
  return { ...secrets, replaced: secrets.replaced.map((at) => ({ ...at, ...locate(input, at) })) }
}
