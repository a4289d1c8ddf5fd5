/** A file's bytes as text: UTF-8, or the UTF-16 that PowerShell and Notepad write. An error names the cause. */
export function decodeText(bytes: Uint8Array): string {
  const text = decode(bytes)
  if (text === undefined || text.includes('\0')) {
    throw new Error('It is not text in UTF-8 or UTF-16. If it is YAML, save it as UTF-8 and try again.')
  }
  return text
}

function decode(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes)
  } catch {
    return undefined
  }
}

/** YAML's own rule (section 5.2): a byte order mark, or else the zero byte of an ASCII first character. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xfe && second === 0xff) || first === 0) return 'utf-16be'
  return (first === 0xff && second === 0xfe) || second === 0 ? 'utf-16le' : 'utf-8'
}
