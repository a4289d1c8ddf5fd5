import { readFile } from 'node:fs/promises'

// Runs in the engine's thread before its script. No known input stops the real engine, so this one
// stops at a word in a text.
function sabotage() {
  let bridge
  const setText = (source, text) => {
    while (text.includes('HANG'));
    if (text.includes('OVERFLOW')) setText(source, text)
    if (text.includes('QUIT')) globalThis.process.exit(1)
    bridge.setText(source, text)
  }
  Object.defineProperty(globalThis, 'whymatch', {
    set: (published) => {
      bridge = published
    },
    get: () => ({ ...bridge, setText }),
  })
}

/** An `intercept` for serveSite, whose engine hangs on HANG, overflows on OVERFLOW and, in Node, ends on QUIT. */
export async function faultyEngine(path, response) {
  if (!path.includes('engine-worker')) return false
  response.end(`(${sabotage})();${await readFile(`dist/${path}`)}`)
  return true
}
