import { load, type Problem } from '../engine/index.ts'
import { count } from '../ui/count.ts'
import { type Command, type ExitCode, exit, parse, UsageError } from './command.ts'
import { isNamed, readYAML } from './files.ts'
import { emptyInput, locate, sortByKind, take, withFiles, withText } from './input.ts'
import { describeProblem, describeSeverities } from './problems.ts'
import { print, verbatim } from './terminal.ts'

export const lint: Command = {
  summary: 'find mistakes in the policies of a repository',
  help: `Usage: whymatch lint PATH...

Each is a file, a folder, or - for standard input. Documents that are not policies are passed over,
and so is a fragment in a folder.

  --cluster PATH  what the cluster knows: CRDs, Kyverno's ConfigMap or Helm values; can be repeated
  --strict        exit with 1 on a warning too, and not only on an error
  --json          print the problems as JSON`,
  run,
}

async function run(args: string[]): Promise<ExitCode> {
  const { options, paths } = parse(args, {
    cluster: { type: 'string', multiple: true, default: [] },
    strict: { type: 'boolean' },
    json: { type: 'boolean' },
  })
  if (paths.length === 0) throw new UsageError('Name the files or folders to lint.')
  const engine = await load()
  const cluster = await take(engine, emptyInput(), await readYAML(...options.cluster), 'cluster')
  // By place and message, so that a problem with the cluster's files is told once.
  const problems = new Map<string, Problem>()
  let files = 0
  // Each file alone: overlays repeat names, and one broken file must not hide the problems of the rest.
  for (const file of await readYAML(...paths)) {
    const input = withText(cluster, 'policy', await sortByKind(engine, [{ ...file, stray: !isNamed(file, paths) }]))
    if (!input.scenario.policy) continue
    files++
    for (const problem of (await engine.evaluate(input.scenario, { trace: false })).problems) {
      const key = JSON.stringify([locate(input, problem), problem.column, problem.message])
      if (problem.source === 'request' || problems.has(key)) continue
      problems.set(key, withFiles(input, problem))
      if (!options.json) print([...describeProblem(input, problem), verbatim('')])
    }
  }
  if (files === 0) throw new Error(`There is no policy in ${paths.join(', ')}.`)

  const all = [...problems.values()]
  if (options.json) print(JSON.stringify({ version: 1, files, problems: all }, null, 2))
  else print(`${count(files, 'file')} with policies: ${describeSeverities(all)}`)
  const fails = ({ severity }: Problem) => severity === 'error' || (severity === 'warning' && options.strict)
  return all.some(fails) ? exit.unmet : exit.ok
}
