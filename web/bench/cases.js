import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { readExample } from '../e2e/support/scenarios.js'

/** The cases of THEME.jsonl or THEME.jsonl.gz in a folder, or the examples if it has neither. */
export function readCases(folder, theme) {
  const file = ['.jsonl', '.jsonl.gz'].map((end) => join(folder, theme + end)).find(existsSync)
  if (!file) return { from: 'examples', cases: examples() }
  const bytes = readFileSync(file)
  const lines = String(file.endsWith('.gz') ? gunzipSync(bytes) : bytes).split('\n')
  return { from: theme, cases: lines.filter(Boolean).map((line) => JSON.parse(line)) }
}

function examples() {
  const names = readdirSync('examples').filter((name) => existsSync(`examples/${name}/example.yaml`))
  return names.map((name) => ({ name, ...readExample(name) }))
}

let fresh = 0

/** The same scenario in texts that no cache has seen: each document gets a comment of its own. */
export function renewed({ name, policy, request, cluster = '' }) {
  const renew = (text) => text && `# ${fresh++}\n${text.replace(/^---$/gm, () => `---\n# ${fresh++}`)}`
  return { name, policy: renew(policy), request: renew(request), cluster: renew(cluster) }
}
