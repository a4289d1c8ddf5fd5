import { type Engine, load, type Problem } from '../engine/index.ts'
import { count } from '../ui/count.ts'
import { type Command, type ExitCode, exit, parse, UsageError } from './command.ts'
import { printable } from './concealed.ts'
import { type File, readYAML } from './files.ts'
import { asOneText, type Input, locate, placedAs, sortByKind, withFiles, withText } from './input.ts'
import { describeProblem, describeSeverities } from './problems.ts'
import { inert, print, prose, sentence, verbatim } from './terminal.ts'

export const lint: Command = {
  summary: 'find mistakes in the policies of a repository',
  help: `Usage: whymatch lint PATH...

Each is a file, a folder, or - for standard input. Documents that are not policies are passed over,
and so is a fragment in a folder.

  --cluster PATH     what the cluster knows: CRDs, ClusterRoles, Kyverno's settings; can be repeated
  --strict           exit with 1 on a warning too, and not only on an error
  --json             print the problems as JSON
  --include-secrets  quote secrets as they are, and not as placeholders`,
  run,
}

async function run(args: string[]): Promise<ExitCode> {
  const { options, paths } = parse(args, {
    cluster: { type: 'string', multiple: true, default: [] },
    strict: { type: 'boolean' },
    json: { type: 'boolean' },
    'include-secrets': { type: 'boolean' },
  })
  if (paths.length === 0) throw new UsageError('Name the files or folders to lint.')
  const engine = await load()
  const cluster = await sortByKind(engine, placedAs('cluster', (await readYAML(...options.cluster)).files))
  if (cluster.missed.length > 0) throw new Error(`A part of --cluster was left out. ${cluster.missed.join(' ')}`)
  const leftOut = [...cluster.leftOut]
  const { files: found, search } = await readYAML(...paths)
  // By place and message, so that a problem with the cluster's files is told once.
  const problems = new Map<string, Problem>()
  let files = 0
  // Each file alone: overlays repeat names, and one broken file must not hide the problems of the rest.
  for (const file of found) {
    const given = withText(cluster, 'policy', await policiesIn(engine, file))
    if (!given.scenario.policy) {
      if (!file.stray) leftOut.push(`\`${file.name}\` holds no policy.`)
      continue
    }
    files++
    const { input, report } = await printable(engine, given, options)
    for (const problem of options.cluster.length > 0 ? report.problems : report.problems.map(withRolesUnknown)) {
      const key = JSON.stringify([locate(input, problem), problem.column, problem.message])
      if (problem.source === 'request' || problems.has(key)) continue
      problems.set(key, withFiles(input, problem))
      if (!options.json) print([...describeProblem(input, problem), verbatim('')])
    }
  }
  if (files === 0) throw new Error(`There is no policy in ${paths.join(', ')}.`)

  const all = [...problems.values()]
  if (options.json) {
    print(JSON.stringify({ version: 1, files, problems: all, leftOut, hidden: search.hidden }, null, 2))
  } else {
    const others = found.length > files ? `; ${count(found.length - files, 'file')} without` : ''
    print([
      ...leftOut.map((text) => prose(sentence(text), 'Left out: ')),
      ...search.describeHidden().map((line) => verbatim(inert(line))),
      verbatim(`${count(files, 'file')} with policies: ${describeSeverities(all)}${others}`),
    ])
  }
  const fails = ({ severity }: Problem) => severity === 'error' || (severity === 'warning' && options.strict)
  return all.some(fails) ? exit.unmet : exit.ok
}

const restsOnRoles = ['missing-permission', 'scan-needs-permission']

/** With no --cluster, nothing says that Kyverno has only the chart's roles. */
function withRolesUnknown(problem: Problem): Problem {
  if (!restsOnRoles.includes(problem.code)) return problem
  const message = `${problem.message} It counts only with \`--cluster\`.`
  return { ...problem, severity: 'info', message, fixes: undefined }
}

/** A named file that cannot be read may be a policy, so it is taken as one. */
async function policiesIn(engine: Engine, file: File): Promise<Input> {
  const sorted = await sortByKind(engine, [file])
  if (sorted.scenario.policy || file.stray) return sorted
  const whole = asOneText(file, 'policy')
  const { problems } = await engine.evaluate(whole.scenario, { trace: false })
  return problems.some(({ code }) => code === 'yaml-syntax' || code === 'limit-exceeded') ? whole : sorted
}
