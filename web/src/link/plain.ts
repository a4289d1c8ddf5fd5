// #policy=…&request=…&cluster=…: percent-encoded texts, written by hand or by a template.
import type { Source } from '../engine/index.ts'
import { altered, cutOff } from './error.ts'
import type { Opened } from './opened.ts'
import { checkSizes } from './payload.ts'
import { readPicked } from './picked.ts'
import { isTracking } from './unread.ts'

const strayPercent = /%(?![0-9a-f]{2})/gi
// Half an escape, or the first bytes of a UTF-8 character.
const unfinishedEscape = /(%[0-9a-f]|%[cd][0-9a-f]%?|%e[0-9a-f](%[89ab][0-9a-f])?%?|%f[0-4](%[89ab][0-9a-f]){0,2}%?)$/i

/** Besides our own names, those that Kyverno's tools have for the same texts. */
const sourcesByName = new Map<string, Source>([
  ['policy', 'policy'],
  ['policies', 'policy'],
  ['request', 'request'],
  ['requests', 'request'],
  ['resource', 'request'],
  ['resources', 'request'],
  ['cluster', 'cluster'],
])

export const plainForm = new RegExp(`(?:^|&)(?:${[...sourcesByName.keys()].join('|')})=`, 'i')

export function decodePlain(fragment: string): Opened {
  if (unfinishedEscape.test(fragment)) throw cutOff()
  // Form encoders write a space as +, and never as %20. Anywhere else + is itself, as in "+(label)".
  const spaced = /%20| /.test(fragment) ? fragment : fragment.replaceAll('+', ' ')
  const escaped = spaced.replace(strayPercent, '%25')
  const opened: Opened = { scenario: { policy: '', request: '', cluster: '' }, notes: [] }
  // An & that starts no parameter is text that its author did not escape: "a && b", "&anchor".
  for (const parameter of escaped.split(/&(?=[\w-]+=|$)/)) takeParameter(opened, parameter)
  checkSizes(opened.scenario)
  if (escaped !== spaced) {
    opened.notes.push(
      'This link has a % that encodes nothing, which was kept as it is. The link may be damaged or cut off.',
    )
  }
  return opened
}

function takeParameter(opened: Opened, parameter: string): void {
  const [, name = '', value = ''] = /^([\w-]+)=(.*)/s.exec(parameter) ?? []
  const source = sourcesByName.get(name.toLowerCase())
  if (source) {
    opened.scenario[source] = [opened.scenario[source], decode(value)].filter(Boolean).join('\n---\n')
  } else if (name === 'selected') {
    opened.picked = readPicked(decode(value))
  } else if (name && !isTracking(name)) {
    opened.notes.push(`This link’s \`${name}\` was not read. A link holds \`policy\`, \`request\` and \`cluster\`.`)
  }
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text)
  } catch {
    throw altered()
  }
}
