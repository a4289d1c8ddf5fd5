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
  'a long CEL loop': { policy: celPolicy(nested(`${list(10, 1)}.all(x, `, 'true', ')', 10)) },
}

const value = 'request.object.data.a'
const holding = (text) => withData(JSON.stringify({ a: text }))
const prose = (bytes) => 'the quick brown fox jumps over 13 lazy dogs\n'.repeat(bytes / 44)
const large = holding(prose(mebibyte - 1000))
const evaluating = (expression) => withCondition(`{{ ${expression} }}`, 'NotEquals')

const unknown = {
  'a JMESPath result that doubles': evaluating(`request.object ${'| [@, @][] '.repeat(40)}`),
  'a list that doubles beside a large object': { ...evaluating(`request.name ${'| [@, @][] '.repeat(40)}`), ...large },
  'a large text that doubles': { ...evaluating(`${value} ${"| join('', [@, @]) ".repeat(40)}`), ...large },
  'a deep JMESPath expression': evaluating(nested('(', 'request.name', ')', 5000)),
  'a long chain of JMESPath pipes': evaluating(`request${' | @'.repeat(10_000)}`),
  'deep JSON in a string': evaluating(`parse_json('${nested('[', '', ']', 9000)}')`),
  'deep YAML in a string': evaluating(`parse_yaml('${nested('[', '', ']', 9000)}')`),
  'a huge exponent': withCondition('1e100000000', 'GreaterThan', '1Gi'),
  'a pathological regular expression': {
    ...evaluating(`regex_match('${'(a?){900}'.repeat(20)}b', ${value})`),
    ...large,
  },
  'a deep regular expression': evaluating(`regex_match('${nested('(', 'a', ')*', 990)}', 'a')`),
}

const ordinary = {
  'a wildcard': withCondition(`{{ ${value} }}`, 'NotEquals', '*BEGIN RSA PRIVATE KEY*'),
  'wildcards with ?': withCondition(`{{ ${value} }}`, 'AnyNotIn', ['*a*b*c*Z*', '*BEGIN ??? PRIVATE KEY*']),
  regex_match: evaluating(`regex_match('(?i)(password|secret|token) *[:=]', ${value})`),
  regex_replace_all: evaluating(`regex_replace_all('[0-9]+', ${value}, 'N')`),
  'a CEL search': { policy: celPolicy("!object.data.a.matches('BEGIN [A-Z]+ PRIVATE KEY')") },
}

/** Entries that wait for one another. The innermost evaluates `expression`. */
function withEntries(amount, expression) {
  const context = Array.from({ length: amount }, (_, n) => ({
    name: `e${n}`,
    variable: n === 0 ? { jmesPath: expression } : { value: `{{ e${n - 1} && 'a' || 'b' }}` },
  }))
  const preconditions = { all: [{ key: `{{ e${amount - 1} }}`, operator: 'NotEquals', value: 'x' }] }
  const more = `context: ${JSON.stringify(context)}\n      preconditions: ${JSON.stringify(preconditions)}`
  return { policy: policy({ more }) }
}

function withCelVariables(amount) {
  const variables = Array.from({ length: amount }, (_, n) => ({
    name: `v${n}`,
    expression: n === 0 ? 'true' : `variables.v${n - 1}`,
  }))
  const conditions = [{ name: 'deep', expression: `variables.v${amount - 1} == true` }]
  const cel = { variables, expressions: [{ expression: 'true' }] }
  const more = `celPreconditions: ${JSON.stringify(conditions)}`
  return { policy: policy({ more }).replace('deny: {}', `cel: ${JSON.stringify(cel)}`) }
}

// The stack is shared, so these stand at the bottom of all the other limits on depth.
const deepest = (expression) => withEntries(40, `${nested('not_null(', expression, ')', 60)}${" || 'a'".repeat(127)}`)

// Each is a limit, and the scenario that comes to some amount of it.
const exact = {
  'the size of a text': [8 * mebibyte, (n) => ({ request: `${usual.request}#`.padEnd(n, 'x') })],
  'flow nesting': [200, (n) => ({ ...evaluating('to_string(request)'), ...withData(nested('{a: ', '1', '}', n - 1)) })],
  'block nesting': [200, (n) => withData(`\n  ${'- '.repeat(n - 1)}a`)],
  'the terms of a chain': [128, (n) => evaluating(Array(n).fill('request.object.metadata.name').join(' || '))],
  'the nesting of JMESPath': [64, (n) => withEntries(40, nested('not_null(', "'a'", ')', n))],
  'a chain of comparisons': [128, (n) => withEntries(40, Array(n).fill("'a'").join(' == '))],
  'context entries': [40, (n) => withEntries(n, 'request.name')],
  'JSON in a string': [200, (n) => deepest(`to_string(parse_json('${nested('[', '', ']', n)}'))`)],
  'YAML in a string': [200, (n) => deepest(`to_string(parse_yaml('${nested('[', '', ']', n)}'))`)],
  'groups of a regular expression': [200, (n) => deepest(`regex_match('${nested('(', 'a{0,1000}', ')', n)}', 'a')`)],
  'the nesting of CEL': [250, (n) => ({ policy: celPolicy(nested('(', 'true', ')', n - 1)) })],
  'the nesting of CEL calls': [250, (n) => ({ policy: celPolicy(nested('bool(', 'has(object.data)', ')', n - 2)) })],
  'the length of CEL': [100_000, (n) => ({ policy: celPolicy(`'' != '${'a'.repeat(n - 8)}'`) })],
  'CEL variables': [50, withCelVariables],
}

// These may be refused, be an error of the rule, or simply be answered.
const costly = {
  'an alias to itself': { request: 'a: &a [*a]' },
  'variables inside variables': withCondition(nested('{{ ', 'request', ' }}', 3000)),
  'a pathological wildcard': withCondition('a'.repeat(200_000), 'Equals', `${'*a'.repeat(20_000)}b`),
  'a deep CEL expression': { policy: celPolicy(nested('(', 'true', ')', 5000)) },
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

const outcomesOf = ({ results }) => results.map(({ outcome }) => outcome)
const isPastALimit = ({ problems }) => problems.some(({ code }) => code === 'limit-exceeded')

for (const [name, scenario] of Object.entries(unknown)) {
  test(`${name} is unknown, and says whose limit it is`, async () => {
    const report = await survive(scenario)
    assert.deepEqual(outcomesOf(report), ['unknown'])
    assert.match(report.results[0].summary, /limit of whymatch/)
    assert.ok(isPastALimit(report))
  })
}

for (const [name, scenario] of Object.entries(ordinary)) {
  test(`${name} works on an object of 1 MiB`, async () => {
    assert.deepEqual(outcomesOf(await survive({ ...scenario, ...large })), ['applies'])
  })
}

test('four large requests leave twenty small ones alone', async () => {
  const report = await survive({
    ...withCondition(`{{ regex_match('password', ${value}) }}`, 'Equals', false),
    request: documents(24, (n) => holding(prose(n < 4 ? 990_000 : 6000)).request),
  })
  assert.deepEqual(outcomesOf(report), Array(24).fill('applies'))
})

for (const [name, [limit, scenarioOf]] of Object.entries(exact)) {
  test(`the limit on ${name} is exactly ${limit}`, async () => {
    // Growing a goroutine's stack unwinds the WebAssembly one, so only a later run needs all of it.
    for (const cluster of ['# first', '# again']) {
      const report = await survive({ ...scenarioOf(limit), cluster })
      assert.deepEqual(outcomesOf(report), ['applies'], report.results[0]?.summary)
    }
    assert.ok(isPastALimit(await survive(scenarioOf(limit + 1))))
  })
}
