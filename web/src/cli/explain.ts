import { lacksDiffs } from '../answer/way/lacksDiffs.ts'
import { type Engine, folderURL, load, type Report, type Result } from '../engine/index.ts'
import { sources } from '../engine/sources.ts'
import { writeLink } from '../link/index.ts'
import { type Command, type ExitCode, exit, parse, UsageError } from './command.ts'
import { type Printable, printable } from './concealed.ts'
import { unknownWord } from './expected.ts'
import { type File, readYAML } from './files.ts'
import { asDownloaded, type Input, place, placedAs, sortByKind, withFiles } from './input.ts'
import { describeProblem } from './problems.ts'
import { describeResults, type Explained, nameOf } from './results.ts'
import { describeSecrets, secretsWithFiles } from './secrets.ts'
import { defaultSite } from './serve.ts'
import { complain, paragraphs, print, prose, sentence, verbatim } from './terminal.ts'

/** Past this many results, each gets its reason alone. */
const mostInDetail = 20

export const explain: Command = {
  summary: 'say whether each rule applies to each request, whether it passes, and why',
  help: `Usage: whymatch explain POLICY REQUEST [CLUSTER]
       whymatch explain PATH

Each is a file, a folder, or - for standard input. The documents of a single PATH are sorted by kind.

  --rule NAME        show only the rule, or the policy, of this name
  --all              also show the autogen variants that do not concern a request
  --trace            show every check, and what the API server adds
  --as-written       leave out all that the API server adds, as Kyverno's CLI does
  --expect OUTCOME   exit with 1 unless every result that --rule and --all select has this outcome
  --json             print the report as JSON
  --link             add a link to the scenario in the playground
  --include-secrets  print and link secrets as they are, and not as placeholders
  --site URL         where that playground is (default: $WHYMATCH_SITE, or ${defaultSite})
  --now TIME         the time that time functions see, such as 2026-01-31T12:00:00Z

Example: kubectl get deployment web -o yaml | whymatch explain policy.yaml -`,
  run,
}

function readOptions(args: string[]) {
  const { options, paths } = parse(args, {
    rule: { type: 'string' },
    all: { type: 'boolean' },
    trace: { type: 'boolean', default: false },
    'as-written': { type: 'boolean' },
    expect: { type: 'string' },
    json: { type: 'boolean' },
    link: { type: 'boolean' },
    'include-secrets': { type: 'boolean' },
    site: { type: 'string', default: process.env.WHYMATCH_SITE || defaultSite },
    now: { type: 'string' },
  })
  if (paths.length === 0) throw new UsageError('Name a policy and a request.')
  if (paths.indexOf('-') !== paths.lastIndexOf('-')) throw new UsageError('Only one path can be standard input.')
  const mistake = unknownWord({ outcome: options.expect })
  if (mistake) throw new UsageError(mistake)
  if (options.link && !/^https?:$/.test(URL.parse(options.site)?.protocol ?? '')) {
    throw new UsageError(`The site \`${options.site}\` is not an address that starts with https:// or http://.`)
  }
  return { ...options, paths }
}

type Options = ReturnType<typeof readOptions>

async function run(args: string[]): Promise<ExitCode> {
  const options = readOptions(args)
  const engine = await load()
  const answer = await printable(engine, await gather(engine, options.paths), options)
  const { input, secrets } = answer
  const shown = answer.report.results.flatMap((result, index) =>
    isShown(result, answer.report, options) ? [{ result, index }] : [],
  )
  const detailed = options.trace || shown.length <= mostInDetail
  const results: Explained[] = []
  for (const { result, index } of shown) results.push(await answer.explain(result, index, detailed))
  const report = detailed ? await withDiffs(answer, results) : answer.report
  const link = options.link ? await writeLink(folderURL(options.site), input.scenario) : undefined

  const whole = {
    ...report,
    results,
    leftOut: input.leftOut,
    secrets: secrets && secretsWithFiles(input, secrets),
    link,
  }
  if (options.json) print(JSON.stringify(withFiles(input, whole), null, 2))
  else printText({ ...answer, report }, results, options, link)
  return judge(input, report, results, options)
}

/** The report, with the diffs of the requests that these results are for. */
async function withDiffs(answer: Printable, results: Result[]): Promise<Report> {
  const admissions = [...answer.report.admissions]
  for (const request of new Set(results.map((result) => result.request))) {
    if (lacksDiffs(admissions[request] ?? {})) admissions[request] = await answer.withDiffs(request)
  }
  return { ...answer.report, admissions }
}

async function gather(engine: Engine, paths: string[]): Promise<Input> {
  const found = await Promise.all(paths.map((path) => readYAML(path)))
  const input = await arrange(
    engine,
    found.map(({ files }) => files),
  )
  return { ...input, leftOut: [...input.leftOut, ...found.flatMap(({ search }) => search.describeHidden())] }
}

/** The files of each path in its place if they fit there, and otherwise all their documents sorted by kind. */
async function arrange(engine: Engine, groups: File[][]): Promise<Input> {
  const [first = []] = groups
  const [only, ...more] = groups.flat()
  const downloaded = only && more.length === 0 && asDownloaded(only)
  if (downloaded) return downloaded
  const placeable = groups.length > 1 && groups.length <= sources.length
  if (!placeable || !(await sortByKind(engine, first)).scenario.policy) {
    const sorted = await sortByKind(engine, groups.flat())
    if (!placeable || sorted.scenario.policy) return sorted
  }
  return sortByKind(
    engine,
    sources.flatMap((source, position) => placedAs(source, groups[position] ?? [])),
  )
}

/** A written rule's name stands for its autogen variants too. */
function isAskedAbout(result: Result, { rules }: Report, { rule, all }: Options): boolean {
  const written = rules[rules[result.ruleIndex]?.origin ?? -1]?.rule
  if (rule === result.rule && rule !== written) return true
  return (all || !result.secondary) && [undefined, result.policy, written].includes(rule)
}

// JSON is for programs, which get every variant.
const isShown = (result: Result, report: Report, options: Options) =>
  isAskedAbout(result, report, { ...options, all: options.all || options.json })

function printText({ input, report, secrets }: Printable, results: Explained[], options: Options, link?: string) {
  const brief = results.some((result) => !result.trace)
  print(
    paragraphs(
      describeResults(input, report, results, options.trace),
      brief ? [prose('For the stages and what would change them, choose a --rule or add --trace.')] : [],
      ...report.problems.map((problem) => describeProblem(input, problem)),
      input.leftOut.map((text) => prose(sentence(text), 'Left out: ')),
      secrets ? describeSecrets(input, secrets) : [],
      link ? [verbatim(link)] : [],
    ),
  )
}

function judge(input: Input, report: Report, results: Result[], options: Options): ExitCode {
  if (results.length === 0) throw new Error(whyNoResults(input, report, options))
  // An error in a policy is an answer, invalid-policy. One elsewhere may have cost a request its results.
  const broken = report.problems.find(({ severity, source }) => severity === 'error' && source !== 'policy')
  if (broken) throw new Error(`The answer may be incomplete, because of the error at ${place(input, broken)}.`)
  if (options.expect) requireAllJudged(input, report)
  const unmet = results.filter(
    (result) => options.expect && isAskedAbout(result, report, options) && result.outcome !== options.expect,
  )
  for (const result of unmet) {
    const request = report.requests[result.request]?.title
    complain(`expected ${options.expect}, but ${nameOf(result)} is ${result.outcome} for ${request}`)
  }
  return unmet.length > 0 ? exit.unmet : exit.ok
}

/** The codes of the problems which say that a document of the policy text has no results. */
const unjudged = ['not-a-policy', 'unsupported-kind', 'no-rules', 'not-a-manifest']

/** An expectation is about every request and every rule, so none may have been passed over. */
function requireAllJudged(input: Input, { problems }: Report): void {
  const passedOver = problems.find(({ code }) => unjudged.includes(code))
  const why = input.missed[0] ?? (passedOver && `${place(input, passedOver)}: ${passedOver.message}`)
  if (why) throw new Error(`--expect cannot be checked, because some input was left out. ${why}`)
}

function whyNoResults({ scenario }: Input, report: Report, { paths, rule }: Options): string {
  if (report.results.length > 0) {
    return `No rule or policy is named \`${rule}\`. There are: ${report.rules.map(nameOf).join(', ')}.`
  }
  const lacking = (['policy', 'request'] as const).find((source) => !scenario[source].trim())
  if (lacking) return `There is no ${lacking} in ${paths.join(', ')}.`
  return 'There are no results: no rule or no request could be read.'
}
