import { altered, damaged, tooLarge } from './error.ts'

type Fields = Record<string, unknown>

const maxTextBytes = 8 << 20

/** Where inflating stops: three texts at their limit, and room for JSON's escapes. */
export const maxPayloadSize = 4 * maxTextBytes

export function checkSizes(texts: object): void {
  if (Object.values(texts).some((text) => new TextEncoder().encode(text).length > maxTextBytes)) throw tooLarge()
}

/** Reads the named texts from a link's fields. One that is absent or null is empty; other keys are ignored. */
export function readTexts<Name extends string>(fields: Fields, names: readonly Name[]): Record<Name, string> {
  const texts = {} as Record<Name, string>
  for (const name of names) {
    const text = fields[name] ?? ''
    if (typeof text !== 'string') throw damaged(`its ${name} is not text`)
    texts[name] = text
  }
  checkSizes(texts)
  return texts
}

export function parseFields(json: string): Fields {
  let value: unknown
  try {
    value = JSON.parse(json)
  } catch {
    throw altered()
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw damaged('it holds no scenario')
  return value as Fields
}

/** Undoes what prose and mail do to base64 or a name: escapes, wrapped lines, closing punctuation. */
export function tidy(payload: string): string {
  let text = payload.replace(/%[0-9a-f]?$/i, '')
  try {
    text = decodeURIComponent(text)
  } catch {
    throw altered()
  }
  let end = text.length
  while (end > 0 && `=.,;:!?…)]>'"\``.includes(text.charAt(end - 1))) end--
  return text.slice(0, end).replace(/[\t\r\n]/g, '')
}
