import type { Problem } from '../engine/index.ts'
import { count } from '../ui/count.ts'
import { excerpt } from './excerpt.ts'
import { type Input, place } from './input.ts'
import { hanging, indent, inert, type Line, prose, sentence, styled } from './terminal.ts'

const severityStyles = { error: 'red', warning: 'yellow', info: 'dim' } as const

/** It begins as a compiler's message does, so that editors and CI find the place. */
export function describeProblem(input: Input, problem: Problem): Line[] {
  const { severity, message, code, column, fixes = [] } = problem
  const where = place(input, problem)
  const style = severityStyles[severity]
  const heading = `${where && `${inert(where)}:${column}: `}${styled(['bold', style], severity)}:`
  return [
    hanging(`${heading} ${sentence(message)} ${styled('dim', `[${code}]`)}`),
    ...indent([
      ...(severity === 'info' ? [] : excerpt(input, problem, style)),
      ...fixes.map((fix) => prose(sentence(fix.title), `${styled('green', 'fix:')} `)),
    ]),
  ]
}

export function describeSeverities(problems: Problem[]): string {
  const amount = (severity: string) => problems.filter((problem) => problem.severity === severity).length
  return `${count(amount('error'), 'error')}, ${count(amount('warning'), 'warning')}, ${amount('info')} info`
}
