// Our time beside Kyverno's. On every side, a case's time is the fastest of five runs.

import { execFileSync } from 'node:child_process'
import { readCases, renewed } from './cases.js'
import { median, milliseconds, printRow, withEngine } from './measure.js'

const runs = 5

/** Each program reads cases, and writes a line with a name and its microseconds for each. */
function timedByGo(args, cases) {
  const input = cases.map((scenario) => JSON.stringify(scenario)).join('\n')
  const lines = execFileSync('go', args, { input, encoding: 'utf8', maxBuffer: 2 ** 28, stdio: 'pipe' })
  return lines.trim().split('\n').map(JSON.parse)
}

function timedInNode(cases) {
  return withEngine(async (engine) => {
    const times = []
    for (const { name, ...scenario } of cases) {
      times.push({ name, microseconds: 1000 * (await milliseconds(() => engine.evaluate(scenario))) })
    }
    return times
  })
}

function medianMilliseconds(times) {
  const fastest = new Map()
  for (const { name, microseconds } of times) fastest.set(name, Math.min(microseconds, fastest.get(name) ?? Infinity))
  return median([...fastest.values()]) / 1000
}

export async function measureRatios({ cases: folder }) {
  for (const theme of ['match', 'preconditions']) {
    const { from, cases } = readCases(folder, theme)
    const kyvernoTimes = timedByGo(['run', '-C', 'engine/verify/oracle', '.', '-bench'], cases)
    const kyverno = medianMilliseconds(kyvernoTimes)
    const answered = new Set(kyvernoTimes.map(({ name }) => name))
    const ours = Array.from({ length: runs }, () => cases.filter(({ name }) => answered.has(name)).map(renewed)).flat()
    const row = (where, times, budget) => {
      const time = medianMilliseconds(times)
      const beside = `${time.toFixed(2)} ms against Kyverno's ${kyverno.toFixed(2)} ms`
      printRow(`a new case with its trace, ${where}: ${from}`, time / kyverno, '×', budget, beside)
    }
    row('in Node', await timedInNode(ours), 4)
    row('natively', timedByGo(['run', './web/bench/native'], ours), 1)
  }
}
