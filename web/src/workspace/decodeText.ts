import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js'

/** A file's bytes as text, as browsers and `kubectl` read them: UTF-8, or UTF-16 after a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  const text = legacyHookDecode(bytes)
  if (text.includes('\0')) {
    throw new Error('It is not text in UTF-8, or in UTF-16 with a byte order mark. If it is YAML, save it as UTF-8.')
  }
  return text
}
