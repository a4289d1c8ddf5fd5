// What embeds and scenario folders say that their answers are.

import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { isMap, isSeq, LineCounter, parseDocument } from 'yaml'
import { expectedResult } from '../embed/expectation.ts'
import { readEmbed } from '../embed/source.ts'
import type { Result, Scenario } from '../engine/index.ts'
import type { LinkSources } from '../link/index.ts'
import { findEmbeds } from './embeds.ts'
import type { Expected } from './expected.ts'
import { type File, read } from './files.ts'

export interface Claim {
  line: number
  /** Empty for an embed that expects nothing. */
  expected: Expected
  /** Which result it is about, for a message: " for the rule `a`". */
  about: string
  scenario(): Promise<Scenario>
  pick(results: Result[]): Result | undefined
}

export function embedClaims(file: File, sources: LinkSources): Claim[] {
  return findEmbeds(file).map(({ line, element }) => {
    const rule = element.attribute('rule')
    return {
      line,
      expected: { outcome: element.attribute('expect'), status: element.attribute('expect-status') },
      about: describeSubject({ rule: rule || undefined }),
      scenario: async () => (await readEmbed(element, sources)).scenario,
      pick: (results) => expectedResult(results, rule),
    }
  })
}

/** The entries of `expect` in a scenario folder's example.yaml. */
export function folderClaims({ name, text }: File): Claim[] {
  const lineCounter = new LineCounter()
  const document = parseDocument(text, { lineCounter, prettyErrors: false, schema: 'failsafe' })
  const lineAt = (offset = 0) => lineCounter.linePos(offset).line
  const [error] = document.errors
  if (error) throw new Error(`${name}:${lineAt(error.pos[0])}: ${error.message}`)
  const list = document.get('expect')
  if (!isSeq(list)) throw new Error(`${name}:1: There is no list named \`expect\`.`)
  return list.items.map((item) => {
    if (!isMap(item)) throw new Error(`${name}:${lineAt(list.range?.[0])}: Each entry of \`expect\` must be a mapping.`)
    const line = lineAt(item.range?.[0])
    const { outcome, status, decision, ...subject } = item.toJS(document) as Record<string, string>
    if (!(outcome || status || decision))
      throw new Error(`${name}:${line}: This entry has no \`outcome\`, \`status\` or \`decision\`.`)
    const fields = Object.entries(subject) as [keyof Result, string][]
    return {
      line,
      expected: { outcome, status, decision },
      about: describeSubject(subject),
      scenario: () => readFolder(dirname(name)),
      pick: (results) => results.find((result) => fields.every(([field, value]) => String(result[field]) === value)),
    }
  })
}

async function readFolder(folder: string): Promise<Scenario> {
  const text = async (file: string) => (await read(join(folder, file))).text
  const cluster = existsSync(join(folder, 'cluster.yaml')) ? await text('cluster.yaml') : ''
  return { policy: await text('policy.yaml'), request: await text('request.yaml'), cluster }
}

function describeSubject(subject: Record<string, string | undefined>): string {
  const parts = Object.entries(subject).flatMap(([field, value]) => (value ? [`${field} \`${value}\``] : []))
  return parts.length > 0 ? ` for ${parts.join(', ')}` : ''
}
