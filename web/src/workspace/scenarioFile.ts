// A scenario as one YAML file: its three texts in a row, each under a comment that names it.
import type { Scenario } from '../engine/index.ts'

const header = '# whymatch scenario, format 1\n'

export function writeScenarioFile({ policy, request, cluster }: Scenario): string {
  // A line that looks like one of our comments gets one more #.
  const part = (name: string, text: string) => `# whymatch: ${name}\n${text.replace(/^#+ whymatch: /gm, '#$&')}\n`
  return header + [part('policy', policy), part('request', request), part('cluster', cluster)].join('---\n')
}

/** Undefined for YAML that is not such a file. */
export function readScenarioFile(file: string): Scenario | undefined {
  const format = /^# whymatch scenario, format (\d+)/.exec(file)?.[1]
  if (format === undefined) return undefined
  if (format !== '1')
    throw new Error(`It is from a newer version of whymatch (format ${format}). Update or reload whymatch.`)
  const [top = '', ...parts] = file
    .replaceAll('\r\n', '\n')
    .replace(/\n$/, '')
    .split(/\n(?:---\n)?# whymatch: (policy|request|cluster)(?:\n|$)/)
  // YAML above the first of our comments would be lost, so such a file is sorted like any other.
  if (parts.length === 0 || /^\s*[^\s#]/m.test(top)) return undefined
  const scenario = { policy: '', request: '', cluster: '' }
  for (let at = 0; at < parts.length; at += 2) {
    scenario[parts[at] as keyof Scenario] += parts[at + 1]?.replace(/^#(#+ whymatch: )/gm, '$1')
  }
  return scenario
}
