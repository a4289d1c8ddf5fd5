import type { DiffLine } from '../../engine/index.ts'

/** Lines that follow one another with one mark, and perhaps with keys of one prefix, such as "example.org/". */
export interface Run {
  prefix: string | undefined
  lines: [DiffLine, ...DiffLine[]]
}

export function runsOf(lines: readonly DiffLine[]): Run[] {
  const runs: Run[] = []
  for (const line of lines) {
    const prefix = /^ +[\w.-]+\/(?=[\w.-]+:)/.exec(line.text)?.[0]
    const last = runs.at(-1)
    if (last && last.prefix === prefix && last.lines[0].mark === line.mark) last.lines.push(line)
    else runs.push({ prefix, lines: [line] })
  }
  return runs
}
