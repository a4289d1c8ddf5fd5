// Measures dist/ against its budgets. ./build.sh bench builds it first, which prints the sizes.

import { cpus } from 'node:os'
import { parseArgs } from 'node:util'
import { measureCommand } from './command.js'
import { measurePage } from './page.js'
import { measureRatios } from './ratios.js'
import { measureGrowth, measureLibrary, measureUsualMemory } from './scale.js'

const parts = {
  page: measurePage,
  kyverno: measureRatios,
  command: measureCommand,
  library: measureLibrary,
  growth: measureGrowth,
  memory: measureUsualMemory,
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { cases: { type: 'string', default: '../shared/conformance' }, policies: { type: 'string' } },
})
const unknown = positionals.find((name) => !Object.hasOwn(parts, name))
if (unknown) throw new Error(`There is no part "${unknown}". The parts are: ${Object.keys(parts).join(', ')}.`)

console.log(`\n${cpus().length} × ${cpus()[0].model}, Node ${process.version}`)
console.log(`${'Medians'.padEnd(58)} ${'measured'.padStart(10)} ${'budget'.padStart(10)}`)
for (const name of positionals.length > 0 ? positionals : Object.keys(parts)) await parts[name](values)
