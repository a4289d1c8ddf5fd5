// #/?content=…: the links of the official Kyverno playground.
import { LinkError } from './error.ts'
import { inflateLZ } from './lz.ts'
import { parseFields, readTexts, tidy } from './payload.ts'

const fieldNames = [
  'policy',
  'resource',
  'oldResource',
  'context',
  'config',
  'customResourceDefinitions',
  'clusterResources',
  'exceptions',
  'vapBindings',
] as const

export type PlaygroundFields = Record<(typeof fieldNames)[number], string>

export function decodeOfficial(query: string): PlaygroundFields {
  const content = /(?:^|&)content=([^&]*)/.exec(query)?.[1]
  if (content === undefined) {
    throw new LinkError(
      'not-found',
      `This Kyverno playground link holds no text: it only points to “${new URLSearchParams(query).get('policy')}” in the kyverno/policies repository, and nothing is fetched from here. Paste that policy into the editor.`,
    )
  }
  return readTexts(parseFields(inflateLZ(tidy(content).replaceAll(' ', '+'))), fieldNames)
}
