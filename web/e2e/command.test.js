// The whymatch command, as dist/cli.js.

import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { get } from 'node:http'
import { test } from 'node:test'
import { inflateRawSync } from 'node:zlib'
import { among, command, expect, runCommand, startServing } from './support/command.js'
import { celPolicy, linkTo, policy, request } from './support/scenarios.js'

const usual = { 'p.yaml': policy(), 'r.yaml': request() }

test('help, version and bad usage', async (t) => {
  const whymatch = among(t, usual)
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'))
  expect(await whymatch('--version'), 0, new RegExp(`^whymatch ${version} `))
  expect(await whymatch('--help'), 0, /explain .*\n.*lint .*\n.*check .*\n.*serve /)
  expect(await whymatch('explain --help'), 0, /--expect OUTCOME/)
  expect(await whymatch(''), 2, /Usage/)
  expect(await whymatch('constructor'), 2, /no command `constructor`/)
  expect(await whymatch('explain --jsn p.yaml'), 2, /--jsn/)
  expect(await whymatch('explain - -'), 2, /Only one/)
  expect(await whymatch('explain p.yaml r.yaml --expect pass'), 2, /not an outcome.*applies/)
  expect(await whymatch('explain p.yaml missing.yaml'), 2, /missing\.yaml: no such file/)
})

test('explain gives the stages, the reason with its line, and a flip', async (t) => {
  const output = await among(t, usual)('explain p.yaml - --trace', { input: request({ namespace: 'other' }) })
  expect(
    output,
    0,
    /teams \/ check: not-matched/,
    /match ■/,
    /`other`.*\(p\.yaml:12\)/,
    /→ It would apply if/,
    /✓ .*`ConfigMap`/,
  )
})

test('a flip names the file and its own line, where a file holds requests too', async (t) => {
  const excluding = policy({ more: 'exclude: {any: [{resources: {names: [settings]}}, {resources: {names: [b]}}]}' })
  const files = { 'a.yaml': policy({ name: 'first' }), 'b.yaml': `${request()}---\n${excluding}` }
  expect(await among(t, files)('explain . --rule teams'), 0, /the exclusion at b\.yaml:24 were removed/)
})

test('explain --expect, --json and --link', async (t) => {
  const whymatch = among(t, usual)
  expect(await whymatch('explain p.yaml r.yaml --expect applies'), 0)
  expect(await whymatch('explain p.yaml r.yaml --expect skipped'), 1, /expected skipped, but teams \/ check is applies/)
  expect(await whymatch('explain p.yaml r.yaml --rule other'), 2, /There are: teams \/ check/)

  const env = { WHYMATCH_SITE: 'https://example.org/whymatch' }
  const { results, link } = JSON.parse((await whymatch('explain p.yaml r.yaml --json --link', { env })).stdout)
  assert.deepEqual([results[0].outcome, results[0].at.file], ['applies', 'p.yaml'])
  const [site, payload] = link.split('#v1=')
  assert.equal(site, 'https://example.org/whymatch/')
  assert.equal(JSON.parse(inflateRawSync(Buffer.from(payload, 'base64url'))).request, request())
})

test('explain sorts a stream or a folder, and says what it left out', async (t) => {
  const kustomization = 'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n'
  const stream = [request({ namespace: 'other' }), kustomization, policy()].join('---\n')
  const whymatch = among(t, { 'mixed/a.yml': request(), 'mixed/deep/b.yaml': celPolicy(), 'mixed/notes.txt': '{' })
  expect(await whymatch('explain -', { input: stream }), 0, /not-matched/, /\(<stdin>:22\)/, /Left out: `<stdin>:8`/)
  expect(await whymatch('explain mixed --expect applies'), 0, /with-cel: applies/)
  expect(await whymatch('explain mixed/a.yml mixed/deep --expect applies'), 0)
  expect(await whymatch('explain mixed/deep'), 2, /no request in mixed\/deep/)
})

test('explain keeps the three texts of a downloaded scenario apart', async (t) => {
  const texts = { policy: policy(), request: request({ namespace: 'other' }), cluster: request() }
  const sections = Object.entries(texts).map(([source, text]) => `# whymatch: ${source}\n${text}\n`)
  const whymatch = among(t, { 's.yaml': `# whymatch scenario, format 1\n${sections.join('---\n')}` })
  expect(await whymatch('explain s.yaml --expect not-matched'), 0, /\(s\.yaml:14\)/)
})

test('explain --json has every autogen variant, and --expect is about the one that concerns the request', async () => {
  const { code, stdout } = await runCommand(['explain', 'examples/autogen', '--json', '--expect', 'applies'])
  assert.deepEqual([code, JSON.parse(stdout).results.length], [0, 3])
  const [written] = JSON.parse(stdout).results
  assert.equal(written.trace.notes[0].code, 'autogen-variant')
  expect(await runCommand(['explain', 'examples/autogen', '--rule', written.rule, '--expect', 'applies']), 0)
})

test('explain reads files as Windows saves them, and refuses broken ones at their line', async (t) => {
  const windows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`
  const whymatch = among(t, {
    'p.yaml': Buffer.from(windows(policy()), 'utf16le'),
    'r.yaml': windows(request()),
    'tab.yaml': request().replace('  namespace', '\tnamespace'),
    'latin.yaml': Buffer.from(`# café\n${request()}`, 'latin1'),
    'lost.yaml': Buffer.from(request({ namespace: 'café' }), 'latin1'),
    'unmarked.yaml': Buffer.from(request(), 'utf16le'),
  })
  expect(await whymatch('explain p.yaml r.yaml --expect applies'), 0)
  expect(await whymatch('explain p.yaml tab.yaml'), 2, /^tab\.yaml:5:1: error: .*tab/im)
  expect(await whymatch('explain p.yaml latin.yaml --expect applies'), 0)
  expect(await whymatch('explain p.yaml lost.yaml'), 0, /^lost\.yaml:5:\d+: warning: .*UTF-8/m)
  expect(await whymatch('explain p.yaml unmarked.yaml'), 2, /unmarked\.yaml: .*UTF-8/)
})

test('colour is for terminals, and a file cannot bring its own', async (t) => {
  const whymatch = among(t, { ...usual, 'r.yaml': request({ namespace: '"\\e[31mred"' }) })
  const coloured = async (env) => (await whymatch('explain p.yaml r.yaml', { env })).stdout.includes('\x1b')
  assert.equal(await coloured({ FORCE_COLOR: undefined }), false)
  assert.equal(await coloured({ FORCE_COLOR: '1', NO_COLOR: undefined }), true)
  assert.equal(await coloured({ FORCE_COLOR: '1', NO_COLOR: '1' }), false)
})

test('lint fails on an error, and with --strict on a warning', async (t) => {
  const whymatch = among(t, {
    'clean/p.yaml': policy(),
    'clean/r.yaml': request(),
    'clean/tsconfig.json': '{"exclude": ["dist"]}',
    'clean/fragment.yaml': 'match: {any: [{resources: {kinds: [Pod]}}]}',
    'doubtful/p.yaml': policy({ more: 'exclude: {any: [{resources: {kinds: [ConfigMap]}}]}' }),
    'wrong/p.yaml': `${request()}---\n${policy({ more: 'exlude: {}' })}`,
  })
  expect(await whymatch('lint clean --strict'), 0, /^1 file with policies: 0 errors, 0 warnings/m)
  expect(await whymatch('lint doubtful'), 0, /warning: .*\[never-matches\]/)
  expect(await whymatch('lint doubtful --strict'), 1)
  expect(await whymatch('lint .'), 1, /^wrong\/p\.yaml:24:7: error: .*\[unknown-field\]/m, /^3 files/m)
  expect(await whymatch('lint clean/fragment.yaml'), 0, /^1 file with policies/m)
  expect(await whymatch('lint clean/r.yaml'), 2, /no policy/)
  const { problems } = JSON.parse((await whymatch('lint wrong --json')).stdout)
  const { file, fileLine } = problems.find(({ code }) => code === 'unknown-field')
  assert.deepEqual([file, fileLine], ['wrong/p.yaml', 24])
})

const fenced = (...texts) => texts.map((text) => `\`\`\`yaml\n${text}\`\`\`\n`).join('\n')
const blocks = fenced(policy(), request())

test('check verifies embeds in Markdown and HTML', async (t) => {
  const link = linkTo({ policy: policy(), request: request() })
  const whymatch = among(t, {
    'good/a.md': `<why-match expect="applies" rule="check">\n\n${blocks}\n</why-match>\n`,
    'good/b.md': `{{< why-match expect="applies" >}}\n${blocks}{{< /why-match >}}\n`,
    'good/c.html': `<why-match expect=applies link="${link.replaceAll('&', '&amp;')}"></why-match>`,
    'good/quoted.md':
      '`<why-match expect="error">`\n\n    <why-match expect="error">\n\n<!-- <why-match expect="error"> -->',
    'good/silent.md': '<why-match example="availability-guardrail"></why-match>',
    'swapped.md': `<why-match expect="applies">\n\n${fenced(request(), policy())}\n</why-match>\n`,
    'stale.md': `# Title\r\n\r\n<why-match expect="excluded">\n\n${blocks}\n</why-match>\n`,
    'broken.html': '<p>\n<why-match example="nothing" expect="applies"></why-match>',
  })
  expect(await whymatch('check good'), 0, /^3 expectations: 3 met.*1 embed without `expect`/)
  expect(await whymatch('check swapped.md'), 1, /no such result.*request editor/)
  expect(await whymatch('check good/quoted.md'), 2, /no embed/)
  expect(await whymatch('check good stale.md'), 1, /^stale\.md:3: expected excluded, got applies\./)
  expect(await whymatch('check .'), 2, /^broken\.html:2: .*no example/m, /^stale\.md:3/m)
})

test('check verifies scenario folders', async (t) => {
  expect(await runCommand(['check', 'examples']), 0, /\d\d expectations: \d+ met, 0 not met/)
  const whymatch = among(t, {
    'a/policy.yaml': policy(),
    'a/request.yaml': request(),
    'a/example.yaml': 'expect:\n- {request: 0, rule: check, outcome: applies}\n- {request: 1, outcome: applies}\n',
  })
  expect(await whymatch('check a'), 1, /^a\/example\.yaml:3: expected applies for request `1`, got no such result/)
})

test('serve offers the site, and nothing beside it', async (t) => {
  const site = new URL(await startServing(t, command))
  assert.equal(site.hostname, '127.0.0.1')
  const status = (path) =>
    new Promise((resolve) => get(site, { path }, (response) => resolve(response.resume().statusCode)))
  const paths = ['/', '/docs/?x', '/engine.js', '/assets', '/../package.json', '/%2e%2e/package.json', '/%']
  assert.deepEqual(await Promise.all(paths.map(status)), [200, 200, 200, 404, 404, 404, 404])
  expect(await runCommand(['serve', '--port', site.port]), 2, /Choose another with --port/)
})
