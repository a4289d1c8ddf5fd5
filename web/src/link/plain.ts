// #policy=…&request=…&cluster=…: percent-encoded texts, written by hand or by a template.
import { altered, cutOff } from './error.ts'
import type { Opened } from './index.ts'
import { checkSizes } from './payload.ts'

const strayPercent = /%(?![0-9a-f]{2})/gi
// Half an escape, or the first bytes of a UTF-8 character.
const unfinishedEscape = /(%[0-9a-f]|%[cd][0-9a-f]%?|%e[0-9a-f](%[89ab][0-9a-f])?%?|%f[0-4](%[89ab][0-9a-f]){0,2}%?)$/i

export function decodePlain(fragment: string): Opened {
  if (unfinishedEscape.test(fragment)) throw cutOff()
  // Form encoders write a space as +, and never as %20. Anywhere else + is itself, as in "+(label)".
  const spaced = /%20| /.test(fragment) ? fragment : fragment.replaceAll('+', ' ')
  const escaped = spaced.replace(strayPercent, '%25')
  const scenario = { policy: '', request: '', cluster: '' }
  // An & that starts no parameter is text that its author did not escape: "a && b", "&anchor".
  for (const parameter of escaped.split(/&(?=[\w-]+=|$)/)) {
    const name = /^(policy|request|cluster)=/.exec(parameter)?.[1] as keyof typeof scenario | undefined
    if (name) scenario[name] = decode(parameter.slice(name.length + 1))
  }
  checkSizes(scenario)
  const notes =
    escaped === spaced
      ? []
      : ['This link has a % that encodes nothing, which was kept as it is. The link may be damaged or cut off.']
  return { scenario, notes }
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text)
  } catch {
    throw altered()
  }
}
