import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { crc32, deflateRawSync, inflateRawSync } from 'node:zlib'
import lzString from 'lz-string'
import { exampleFragment, isScenarioLink, LinkError, openLink, writeLink } from './index.ts'
import { inflateLZ } from './lz.ts'

const frozen = JSON.parse(readFileSync('web/src/link/testdata/frozen.json', 'utf8'))
const sources = {
  example: async (name) => (name === 'availability-guardrail' ? frozen.scenario : undefined),
  fromPlayground: async (fields) => ({ scenario: fields, notes: [] }),
}
const open = async (link) => (await openLink(link, sources)).scenario
const refused = (link, code, message = /./) =>
  assert.rejects(openLink(link, sources), { code, message }, link.slice(0, 80))
const v1 = (bytes) => `#v1=${deflateRawSync(bytes).toString('base64url')}`

function random(seed) {
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647
    return seed % limit
  }
  const pieces = [
    'a',
    'aaaa',
    'kind: Pod',
    ' ',
    '\n',
    '\r\n',
    '&',
    '&policy=',
    '+',
    '%',
    '%41',
    '#',
    '"',
    '\\',
    '\0',
    'é',
    '日',
    '🙂',
  ]
  const text = () => Array.from({ length: below(120) }, () => pieces[below(pieces.length)]).join('')
  return { below, text, scenario: () => ({ policy: text(), request: text(), cluster: text() }) }
}

test('the frozen links open', async () => {
  for (const link of [frozen.v1, frozen.v1WithChecksum, frozen.plain, frozen.example]) {
    assert.deepEqual(await open(`https://example.org/tools/whymatch/${link}`), frozen.scenario)
  }
  for (const { link, fields } of frozen.official) {
    const opened = await open(link)
    assert.deepEqual(opened, { ...opened, ...fields })
  }
})

// The tests of the command read the same table. A row that says nothing of its link holds no scenario.
test('each link of the table opens, is refused or is left alone', async () => {
  const rows = JSON.parse(readFileSync('web/src/link/testdata/links.json', 'utf8'))
  for (const { link, opens, example, code, refused: words } of rows) {
    assert.equal(isScenarioLink(link), Boolean(opens || example || code), link)
    if (code) {
      await refused(link, code, new RegExp(words))
      continue
    }
    const opened = await openLink(link, sources)
    const { policy, request = '', cluster = '' } = opened?.scenario ?? {}
    if (opens) assert.deepEqual({ policy, request, cluster }, { policy: '', request: '', cluster: '', ...opens }, link)
    else if (example) assert.equal(opened.example, example, link)
    else assert.equal(opened, undefined, link)
  }
})

test('any scenario comes back from each form, and zlib reads what we write', async () => {
  const { scenario: next } = random(1)
  for (let round = 0; round < 100; round++) {
    const scenario = next()
    const link = await writeLink('https://example.org/a/?b#c', scenario)
    const [, payload] = /^https:\/\/example.org\/a\/\?b#v1=([\w-]+)$/.exec(link)
    assert.deepEqual(JSON.parse(inflateRawSync(Buffer.from(payload, 'base64url'))), {
      ...scenario,
      crc32: crc32(JSON.stringify([scenario.policy, scenario.request, scenario.cluster])),
    })
    assert.deepEqual(await open(link), scenario)
    assert.deepEqual(await open(`#${new URLSearchParams(scenario)}`), scenario)
    assert.equal((await open(`#request=${encodeURIComponent(scenario.request)}`)).request, scenario.request)
    assert.equal(inflateLZ(lzString.compressToBase64(scenario.policy).replaceAll('=', '')), scenario.policy)
  }
})

test('a link written by hand keeps its + & and %', async () => {
  const { scenario, notes } = await openLink('#policy=+(a):%20b%20&&%20c%20&d&utm=1&request=max:%2050%', sources)
  assert.deepEqual(scenario, { policy: '+(a): b && c &d', request: 'max: 50%', cluster: '' })
  assert.match(notes.join(), /may be damaged or cut off/)
})

test('a near miss opens without a note', async () => {
  for (const start of ['#?', '#/?', '#/', '#&', '#!', '##', '#?utm_source=x&']) {
    assert.deepEqual((await openLink(`${start}policy=a:%20b&request=c`, sources)).notes, [], start)
  }
})

test('no parameter is dropped in silence', async () => {
  const { scenario, notes } = await openLink('#request=a&polcy=b&request=c', sources)
  assert.equal(scenario.request, 'a\n---\nc')
  assert.match(notes.join(), /`polcy` was not read/)
})

test('every form names the parameters that it does not read', async () => {
  for (const link of [frozen.example, frozen.v1, frozen.official[0].link]) {
    assert.deepEqual((await openLink(`${link}&utm_source=x`, sources)).notes, [])
    assert.match((await openLink(`${link}&request=R`, sources)).notes.join(), /`request` was not read/)
  }
  const { picked, notes } = await openLink(`${frozen.example}&example=other&amp;selected=1.2`, sources)
  assert.deepEqual(picked, { request: 1, origin: 2 })
  assert.match(notes.join(), /^This link’s `example` was not read[^.]*\.$/)
})

test('the selected result travels', async () => {
  for (const picked of [
    { request: 0, origin: 0 },
    { request: 2, origin: 11, variant: 'autogen-a.b &c' },
  ]) {
    const links = [
      await writeLink('https://example.org/', frozen.scenario, picked),
      exampleFragment('availability-guardrail', picked),
    ]
    for (const link of links) assert.deepEqual((await openLink(link, sources)).picked, picked)
  }
  assert.deepEqual((await openLink('#policy=a&selected=1.2', sources)).picked, { request: 1, origin: 2 })
  assert.equal((await openLink(v1('{"policy":"a","selected":{}}'), sources)).picked, undefined)
})

test('a changed character never opens other text', async () => {
  const link = frozen.v1WithChecksum
  for (let at = '#v1='.length; at < link.length; at++) {
    for (const character of 'Ag_') {
      const changed = link.slice(0, at) + character + link.slice(at + 1)
      await open(changed).then(
        (scenario) => assert.deepEqual(scenario, frozen.scenario, changed),
        (error) => assert.ok(error instanceof LinkError, error.stack),
      )
    }
  }
})

test('a link cut at any place is called cut off', async () => {
  for (let end = '#v1'.length; end < frozen.v1.length; end++) await refused(frozen.v1.slice(0, end), 'cut-off')
  const [{ link }] = frozen.official
  for (let end = '#/?content='.length; end < link.length - 6; end++) await refused(link.slice(0, end), 'cut-off')
})

test('a text may be 8 MiB and no more', async () => {
  const scenario = { policy: 'é'.repeat(4 << 20), request: '', cluster: '' }
  assert.equal((await open(await writeLink('https://example.org/', scenario))).policy.length, 4 << 20)
  scenario.policy += 'x'
  await assert.rejects(writeLink('https://example.org/', scenario), { code: 'too-large' })
  await refused(v1(JSON.stringify(scenario)), 'too-large')
})

// Neither link has an end, so a reader that inflated all of it first would call it cut off.
test('a bomb is refused while it inflates', async () => {
  await refused(v1(Buffer.alloc(40 << 20)).slice(0, -8), 'too-large')

  // The letter a, and then again and again "the phrase before, and one letter more": 5 GB in all.
  const lowFirst = (value, width) => [...value.toString(2).padStart(width, '0')].reverse().join('')
  let bits = lowFirst(0, 2) + lowFirst(97, 8)
  for (let code = 4; code < 100_000; code++) bits += lowFirst(code, 0)
  const bytes = bits.match(/.{8}/g).map((byte) => Number.parseInt(byte, 2))
  await refused(`#/?content=${Buffer.from(bytes).toString('base64')}`, 'too-large')
})

test('a mangled link opens or is refused with a message, and nothing else', async () => {
  const { below, text } = random(2)
  const links = [frozen.v1, frozen.plain, frozen.example, ...frozen.official.map(({ link }) => link)]
  for (let round = 0; round < 1500; round++) {
    const link = links[below(links.length)]
    const at = below(link.length)
    const inserted = below(2) ? text().slice(0, 3) : link.charAt(below(link.length))
    const mangled = link.slice(0, at) + inserted + link.slice(at + below(3))
    await openLink(mangled, sources).then(
      (opened) =>
        assert.ok(
          Object.values(opened?.scenario ?? {}).every((value) => typeof value === 'string'),
          mangled,
        ),
      (error) => assert.ok(error instanceof LinkError, `${error.stack} for ${mangled}`),
    )
  }
})
