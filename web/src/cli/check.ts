import { existsSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { messageOf } from '../engine/errors.ts'
import { type Engine, load, type Result } from '../engine/index.ts'
import { linkSources } from '../link/sources.ts'
import { count } from '../ui/count.ts'
import { type Claim, embedClaims, folderClaims } from './claims.ts'
import { type Command, type ExitCode, exit, parse, UsageError } from './command.ts'
import { type Printable, printable } from './concealed.ts'
import { pageFiles } from './embeds.ts'
import { type Aspect, aspectsOf, type Expected, unknownWord } from './expected.ts'
import { read } from './files.ts'
import { inputOf } from './input.ts'
import { Search } from './search.ts'
import { inert, print, sentence } from './terminal.ts'

export const check: Command = {
  summary: 'verify the answers that embeds and scenario folders expect',
  help: `Usage: whymatch check PATH...

Each is a file or a folder. It verifies expect and expect-status on each <why-match> in Markdown
and HTML, and the expect list of each folder that holds example.yaml, policy.yaml and request.yaml.

  --now TIME         the time that time functions see, such as 2026-01-31T12:00:00Z
  --include-secrets  quote secrets as they are, and not as placeholders`,
  run,
}

const manifest = 'example.yaml'
const misplaced = ['not-a-policy', 'unsupported-kind', 'policy-in-request']

const readOptions = (args: string[]) => parse(args, { now: { type: 'string' }, 'include-secrets': { type: 'boolean' } })

type Options = ReturnType<typeof readOptions>['options']

async function run(args: string[]): Promise<ExitCode> {
  const { options, paths } = readOptions(args)
  if (paths.length === 0) throw new UsageError('Name the files or folders to check.')
  const engine = await load()
  const tally = { [exit.ok]: 0, [exit.unmet]: 0, [exit.badInput]: 0 }
  let [found, checked] = [0, 0]
  const note = (code: ExitCode, line?: string) => {
    tally[code]++
    if (line) print(line)
  }
  const search = await Search.under(paths, new RegExp(`${pageFiles.source}|^example\\.yaml$`, 'i'))
  for (const path of search.files) {
    const claims = await claimsOf(engine, path).catch((error) => note(exit.badInput, sentence(messageOf(error))))
    for (const claim of claims ?? []) {
      found++
      const expects = aspectsOf(claim.expected).length > 0
      if (expects) checked++
      const at = `${inert(path)}:${claim.line}: `
      try {
        const failure = await verify(engine, claim, options)
        if (failure) note(exit.unmet, at + sentence(failure))
        else if (expects) note(exit.ok)
      } catch (error) {
        note(exit.badInput, at + sentence(messageOf(error)))
      }
    }
  }
  const { [exit.ok]: met, [exit.unmet]: unmet, [exit.badInput]: bad } = tally
  // A generator that strips the embeds must not turn the check green.
  if (found + bad === 0) throw new Error(`There is no embed and no scenario folder in ${paths.join(', ')}.`)
  const silent = found - checked
  for (const line of search.describeHidden()) print(inert(line))
  print(
    [
      `${count(met + unmet, 'expectation')}: ${met} met, ${unmet} not met`,
      ...(bad > 0 ? [`${bad} could not be checked`] : []),
      ...(silent > 0 ? [`${count(silent, 'embed')} without \`expect\``] : []),
    ].join('; '),
  )
  if (bad > 0) return exit.badInput
  return unmet > 0 ? exit.unmet : exit.ok
}

async function claimsOf(engine: Engine, path: string): Promise<Claim[]> {
  if (basename(path) !== manifest)
    return embedClaims(
      await read(path),
      linkSources(async () => engine),
    )
  // Docs have other files of this name.
  const file = await read(path)
  const isScenario = existsSync(join(dirname(path), 'policy.yaml')) || /^expect:/m.test(file.text)
  return isScenario ? folderClaims(file) : []
}

/** Says how a claim is wrong, if it is. It rejects if the claim cannot be read. */
async function verify(engine: Engine, claim: Claim, options: Options): Promise<string | undefined> {
  const scenario = await claim.scenario()
  const [foremost] = aspectsOf(claim.expected)
  if (!foremost) return undefined
  const mistake = unknownWord(claim.expected)
  if (mistake) throw new Error(mistake)
  const answer = await printable(engine, inputOf(scenario), options)
  const { results, problems } = answer.report
  // A request with an error has no number, so a later one would answer in its place.
  const lost = problems.find(({ severity, source }) => severity === 'error' && source !== 'policy')
  const result = lost ? undefined : claim.pick(results)
  if (result) return compare(answer, result, claim)
  const expected = describeExpected(claim, foremost)
  const cause = lost ?? problems.find(({ severity, code }) => severity === 'error' || misplaced.includes(code))
  if (cause) return `${expected}, got no such result. Line ${cause.line} of the ${cause.source}: ${cause.message}`
  const names = [...new Set(results.map(({ rule, policy }) => `\`${rule || policy}\``))]
  return `${expected}, got no such result.${names.length > 0 ? ` There are results for ${names.join(', ')}.` : ''}`
}

function describeExpected({ expected, about }: Claim, aspect: Aspect): string {
  return `expected ${aspect === 'outcome' ? '' : `the ${aspect} `}${expected[aspect]}${about}`
}

/** Says where a result first departs from a claim, and why. */
async function compare(answer: Printable, result: Result, claim: Claim): Promise<string | undefined> {
  const admission = answer.report.admissions[result.request]
  const actual: Expected = { outcome: result.outcome, status: result.status, decision: admission?.decision }
  const unmet = aspectsOf(claim.expected).find((aspect) => claim.expected[aspect] !== actual[aspect])
  if (!unmet) return undefined
  const { summary, statusSummary } = await answer.explain(result, answer.report.results.indexOf(result), false)
  const reasons = { outcome: summary, status: statusSummary ?? summary, decision: admission?.summary ?? '' }
  return `${describeExpected(claim, unmet)}, got ${actual[unmet] ?? `no ${unmet}`}. ${reasons[unmet]}`.trimEnd()
}
