// Reads what lz-string's compressToBase64 writes. The library's own reader cannot be stopped while
// it inflates, and a link of 100 KB can hold gigabytes.
import { altered, cutOff, tooLarge } from './error.ts'
import { maxPayloadSize } from './payload.ts'

const alphabet = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/'

// The format is LZW whose dictionary starts with three commands and no characters.
const narrowCharacter = 0
const wideCharacter = 1
const end = 2

export function inflateLZ(base64: string): string {
  const read = bitReader(base64)
  const phrases = ['', '', '']
  let text = ''
  let previous = ''
  for (;;) {
    // A code is wide enough to name the phrase that this step is about to add.
    let code = read(32 - Math.clz32(phrases.length))
    if (code === end) return text
    if (code === narrowCharacter || code === wideCharacter) {
      code = phrases.push(String.fromCharCode(read(code === narrowCharacter ? 8 : 16))) - 1
    }
    const phrase = code === phrases.length ? previous + previous.charAt(0) : phrases[code]
    if (!phrase) throw altered()
    if (previous) phrases.push(previous + phrase.charAt(0))
    previous = phrase
    text += phrase
    if (text.length > maxPayloadSize) throw tooLarge()
  }
}

/** Numbers come lowest bit first, out of characters that are read highest bit first. */
function bitReader(base64: string): (width: number) => number {
  const sextets = Uint8Array.from(base64, (char) => alphabet.indexOf(char))
  if (sextets.includes(0xff)) throw altered()
  let at = 0
  return (width) => {
    let value = 0
    for (let bit = 0; bit < width; bit++, at++) {
      const sextet = sextets[Math.floor(at / 6)]
      if (sextet === undefined) throw cutOff()
      value |= ((sextet >> (5 - (at % 6))) & 1) << bit
    }
    return value
  }
}
