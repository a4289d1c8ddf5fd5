import { documents, policy, readExample, request } from '../e2e/support/scenarios.js'
import { readCases, renewed } from './cases.js'
import { answer, median, milliseconds, printRow, repeat, withEngine } from './measure.js'

const megabytes = (engine) => engine.memory() / 1e6

export function measureUsualMemory() {
  return withEngine(async (engine) => {
    await repeat(200, () => answer(engine, renewed(readExample('two-questions'))))
    printRow('WebAssembly memory, usual scenario, after 200 edits', megabytes(engine), 'MB', 64)
  })
}

export function measureLibrary({ cases: folder }) {
  const { from, cases } = readCases(folder, 'library')
  const policies = [...new Set(cases.map((scenario) => scenario.policy))].join('\n---\n')
  const usual = readExample('two-questions')
  return withEngine(async (engine) => {
    let rules
    const time = (text) =>
      milliseconds(async () => {
        const scenario = { policy: text, request: renewed(usual).request }
        rules = (await answer(engine, scenario, { trace: false })).results.length
      })
    const first = await time(policies)
    const changedRequest = median(await repeat(41, () => time(policies)))
    printRow(`a changed request against all policies: ${from}`, changedRequest, 'ms', 100, `${rules} rules`)
    const changedPolicy = median(await repeat(11, (run) => time(`${policies}\n# ${run}`)))
    printRow('one changed policy among them', changedPolicy, 'ms', undefined, `${first.toFixed(0)} ms for all at first`)
    printRow(`WebAssembly memory: ${from}`, megabytes(engine), 'MB', 256)
  })
}

const growths = {
  rules: (amount) => ({ policy: documents(amount, (n) => policy({ name: `p${n}` })), request: request() }),
  requests: (amount) => ({ policy: policy(), request: documents(amount, (n) => request({ name: `r${n}` })) }),
}

function cost(scenario) {
  return withEngine(async (engine) => {
    const times = await repeat(9, () => {
      const fresh = renewed(scenario)
      return milliseconds(() => answer(engine, fresh))
    })
    return { time: median(times), memory: megabytes(engine) }
  })
}

export async function measureGrowth() {
  for (const [what, make] of Object.entries(growths)) {
    const [small, large] = [await cost(make(100)), await cost(make(1000))]
    for (const [measure, unit] of Object.entries({ time: 'ms', memory: 'MB' })) {
      const beside = `${small[measure].toFixed(0)} ${unit} to ${large[measure].toFixed(0)} ${unit}`
      printRow(`from 100 to 1,000 ${what}: ${measure}`, large[measure] / small[measure], '×', 12, beside)
    }
  }
}
