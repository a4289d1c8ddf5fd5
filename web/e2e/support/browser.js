import { execFileSync } from 'node:child_process'
import { chromium } from 'playwright-core'

/** The full path of the first of these programs that is on PATH. */
export function findProgram(...names) {
  const script = 'for name; do command -v "$name" && break; done; true'
  return execFileSync('sh', ['-c', script, 'sh', ...names], { encoding: 'utf8' }).trim() || undefined
}

// The headless shell draws no window around a tab, which halves the cost of opening one.
const chromiums = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome']

/** $CHROMIUM, one on PATH, or else the one that `playwright-core install` fetched. */
export function launchChromium(...flags) {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? findProgram(...chromiums),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      ...flags,
    ],
  })
}
