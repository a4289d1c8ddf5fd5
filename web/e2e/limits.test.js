// Each limit, through the WebAssembly, whose stack and memory are far smaller than a native program's.

import assert from 'node:assert/strict'
import { after, test } from 'node:test'
import { load } from '../../dist/engine.js'
import { celPolicy, documents, policy, request } from './support/scenarios.js'

const mebibyte = 2 ** 20
const usual = { policy: policy(), request: request() }

// The watchdog is the cap on time: past it, the problem would be engine-stopped.
const engine = await load()
after(() => engine.dispose())

const withData = (data) => ({ request: request({ data }) })
const withCondition = (key, operator = 'Equals', value = 'x') => ({
  policy: policy({ more: `preconditions: ${JSON.stringify({ all: [{ key, operator, value }] })}` }),
})
const nested = (open, core, close, depth) => open.repeat(depth) + core + close.repeat(depth)
const list = (amount, item) => `[${Array(amount).fill(item)}]`
const aliasBomb = Array.from({ length: 12 }, (_, n) => `l${n + 1}: &l${n + 1} ${list(9, `*l${n}`)}`)

const pastALimit = {
  'a policy over 8 MiB': { policy: `# ${'x'.repeat(8 * mebibyte)}` },
  'a request over 8 MiB in two-byte letters': { request: `# ${'é'.repeat(4 * mebibyte)}` },
  'a cluster over 8 MiB': { cluster: '- a\n'.repeat(3 * mebibyte) },
  'nesting just over the limit': withData(nested('[', '', ']', 201)),
  'deep flow nesting': withData(nested('{a: ', '1', '}', 100_000)),
  'deep block nesting': { request: `${'- '.repeat(100_000)}a` },
  'nesting made of aliases': {
    request: `a0: &a0 x\n${Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} ${nested('[', `*a${n}`, ']', 100)}`).join('\n')}`,
  },
  'an alias bomb': { request: ['l0: &l0 x', ...aliasBomb].join('\n') },
  'one long string with many aliases': { request: `a: &a ${'x'.repeat(100_000)}\nb: ${list(2000, '*a')}` },
  'over 200,000 results': {
    policy: documents(450, (n) => policy({ name: `p${n}` })),
    request: documents(450, (n) => request({ name: `r${n}` })),
  },
  'a JMESPath result that doubles': withCondition(`{{ request.object ${'| [@, @][] '.repeat(40)}}}`),
  'a deep JMESPath expression': withCondition(`{{ ${nested('(', 'request', ')', 5000)} }}`),
  'a long CEL loop': { policy: celPolicy(nested(`${list(10, 1)}.all(x, `, 'true', ')', 10)) },
}

// These may be refused, be an error of the rule, or simply be answered.
const costly = {
  'nesting just under the limit': withData(`{a: ${nested('[', '', ']', 190)}}`),
  'an alias to itself': { request: 'a: &a [*a]' },
  'a long chain of JMESPath pipes': withCondition(`{{ request${' | @'.repeat(20_000)} }}`),
  'variables inside variables': withCondition(nested('{{ ', 'request', ' }}', 3000)),
  'deep JSON in a string': withCondition(`{{ parse_json('${nested('[', '', ']', 9000)}') }}`),
  'deep YAML in a string': withCondition(`{{ parse_yaml('${nested('[', '', ']', 9000)}') }}`),
  'a huge exponent': withCondition('1e100000000', 'GreaterThan', '1Gi'),
  'a pathological wildcard': withCondition('a'.repeat(200_000), 'Equals', `${'*a'.repeat(20_000)}b`),
  'a pathological regular expression': withCondition(
    `{{ regex_match('${'(a?){900}'.repeat(20)}b', '${'a'.repeat(200_000)}') }}`,
  ),
  'a deep regular expression': withCondition(`{{ regex_match('${nested('(', 'a', ')*', 990)}', 'a') }}`),
  'a deep CEL expression': { policy: celPolicy(nested('(', 'true', ')', 5000)) },
  'a CEL expression just under its own depth limit': { policy: celPolicy(`size(${nested('[', '1', ']', 240)}) > 0`) },
  'a long CEL sum': { policy: celPolicy(`${'1 + '.repeat(20_000)}1 > 0`) },
}

async function survive(scenario) {
  const report = await engine.evaluate({ ...usual, ...scenario })
  const stopped = report.problems.filter(({ code }) => code.startsWith('engine-'))
  assert.deepEqual(stopped, [])
  assert.ok(engine.memory() < 512 * mebibyte, `${engine.memory() / mebibyte} MiB of memory`)
  assert.equal((await engine.evaluate(usual)).results[0].outcome, 'applies')
  return report
}

for (const [name, scenario] of Object.entries(pastALimit)) {
  test(`${name} is past a limit, and the next evaluation works`, async () => {
    const codes = (await survive(scenario)).problems.map(({ code }) => code)
    assert.ok(codes.includes('limit-exceeded'), `the problems are ${[...new Set(codes)]}`)
  })
}

for (const [name, scenario] of Object.entries(costly)) {
  test(`${name} ends in a result or an error`, async () => {
    const { results, problems } = await survive(scenario)
    assert.ok(results.length > 0 || problems.some(({ severity }) => severity === 'error'))
  })
}
