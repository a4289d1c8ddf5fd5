// Makes a scenario of files, and finds a place in it again in those files.

import type { Engine, Range, Scenario, SortingFile, SortingSorted, Source } from '../engine/index.ts'
import { sources } from '../engine/sources.ts'
import { firstLineOf, readScenarioFile } from '../workspace/scenarioFile.ts'
import type { File } from './files.ts'

export type Input = SortingSorted

type Position = Pick<Range, 'source' | 'line'>

const emptyInput = (): Input => ({
  scenario: { policy: '', request: '', cluster: '' },
  pieces: [],
  leftOut: [],
  missed: [],
})

/** A scenario that no file holds as it is, such as an embed's. */
export const inputOf = ({ cluster = '', ...texts }: Scenario): Input => ({
  ...emptyInput(),
  scenario: { ...texts, cluster },
})

export const sortByKind = (engine: Engine, files: SortingFile[]): Promise<Input> => engine.call('sort', files)

/** The files as one text of the scenario, whose documents are not to fill another. */
export const placedAs = (into: Source, files: File[]): SortingFile[] =>
  files.map((file) => ({ ...file, into, placed: true }))

/** Sets one text of `input` to that of `from`. */
export function withText(input: Input, source: Source, from: Input): Input {
  return {
    ...input,
    scenario: { ...input.scenario, [source]: from.scenario[source] },
    pieces: [...input.pieces, ...from.pieces.filter((piece) => piece.source === source)],
  }
}

/** A file as one text, whatever it holds. */
export function asOneText({ name, text }: File, source: Source): Input {
  const empty = emptyInput()
  const whole = { file: name, line: 1, source, atLine: 1, lines: text.split('\n').length }
  return { ...empty, scenario: { ...empty.scenario, [source]: text }, pieces: [whole] }
}

/** A scenario that the page downloaded, whose texts are not to be sorted again. Undefined for any other file. */
export function asDownloaded({ name, text }: File): Input | undefined {
  const scenario = readScenarioFile(text)
  if (!scenario) return undefined
  const pieces = sources.map((source) => {
    const lines = scenario[source].split('\n').length
    return { file: name, line: firstLineOf(source, text), source, atLine: 1, lines }
  })
  return { ...emptyInput(), scenario, pieces }
}

export function locate({ pieces }: Input, { source, line }: Position): { file: string; fileLine: number } | undefined {
  const piece = pieces.findLast((candidate) => candidate.source === source && candidate.atLine <= line)
  return piece && { file: piece.file, fileLine: piece.line + line - piece.atLine }
}

/** With these, the engine's sentences name a file and its line. */
export function policyFiles({ pieces }: Input) {
  const ofPolicy = pieces.filter(({ source }) => source === 'policy')
  return ofPolicy.map(({ file, line, atLine }) => ({ name: file, line, atLine }))
}

/** "policy.yaml:17", or nothing for what no file holds. */
export function place(input: Input, at?: Position): string {
  const found = at && locate(input, at)
  return found ? `${found.file}:${found.fileLine}` : ''
}

/** A copy of plain data in which every range also has its `file` and `fileLine`. */
export function withFiles<T>(input: Input, data: T): T {
  return JSON.parse(JSON.stringify(data), (_, value) =>
    value?.endColumn ? { ...value, ...locate(input, value) } : value,
  )
}
