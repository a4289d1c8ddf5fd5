import { load } from '../../dist/engine.js'

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1]
}

export async function milliseconds(task) {
  const start = performance.now()
  await task()
  return performance.now() - start
}

/** Runs a task several times, one after another. */
export async function repeat(times, task) {
  const results = []
  for (let run = 0; run < times; run++) results.push(await task(run))
  return results
}

export async function withEngine(task) {
  const engine = await load()
  try {
    return await task(engine)
  } finally {
    engine.dispose()
  }
}

/** Evaluates, and makes sure that what is timed is an answer. */
export async function answer(engine, scenario, options) {
  const report = await engine.evaluate(scenario, options)
  if (report.results.length === 0) throw new Error(`no results: ${report.problems[0]?.message}`)
  return report
}

export function printRow(what, value, unit, budget, beside = '') {
  const figure = (number) => (number === undefined ? '' : `${Number(number.toPrecision(3))} ${unit}`).padStart(10)
  const verdict = value > budget ? 'over budget' : ''
  console.log(`${what.padEnd(58)} ${figure(value)} ${figure(budget)}  ${[verdict, beside].filter(Boolean).join('; ')}`)
}
