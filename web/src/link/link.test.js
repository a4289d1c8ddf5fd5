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
const official = (json) => `#/?content=${encodeURIComponent(lzString.compressToBase64(json))}`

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

test('unknown keys are ignored, and absent texts are empty', async () => {
  assert.deepEqual(await open(v1('{"later":[1],"policy":"p","cluster":null}')), {
    policy: 'p',
    request: '',
    cluster: '',
  })
})

test('a link survives prose and mail', async () => {
  const wrapped = `${frozen.v1.slice(0, 70)}%0D%0A%20${frozen.v1.slice(70)}`
  for (const link of [
    `${frozen.v1}).`,
    `${frozen.v1}==`,
    `${frozen.v1}&utm_source=x`,
    frozen.v1.replace('=', '%3D'),
    wrapped,
  ]) {
    assert.deepEqual(await open(link), frozen.scenario)
  }
  const [, { link, fields }] = frozen.official
  for (const plus of ['+', '%20']) assert.equal((await open(link.replaceAll('%2B', plus))).policy, fields.policy)
})

test('a link written by hand keeps its + & and %', async () => {
  const { scenario, notes } = await openLink('#policy=+(a):%20b%20&&%20c%20&d&utm=1&request=max:%2050%', sources)
  assert.deepEqual(scenario, { policy: '+(a): b && c &d', request: 'max: 50%', cluster: '' })
  assert.match(notes.join(), /may be damaged or cut off/)
})

test('a near miss opens', async () => {
  const texts = { policy: 'a: b', request: 'c', cluster: '' }
  for (const start of ['#?', '#/?', '#/', '#&', '#!', '##', '#?utm_source=x&']) {
    assert.deepEqual(await openLink(`${start}policy=a:%20b&request=c`, sources), { scenario: texts, notes: [] }, start)
  }
  for (const link of ['#resource=c&policy=a:%20b', '#Policy=a:%20b&resources=c', '#/?request=c&policy=a:%20b']) {
    assert.deepEqual(await open(link), texts, link)
  }
  for (const link of [frozen.v1, frozen.example]) assert.deepEqual(await open(link.replace('#', '#?')), frozen.scenario)
  const [{ link, fields }] = frozen.official
  for (const start of ['#?', '#']) assert.equal((await open(link.replace('#/?', start))).policy, fields.policy)
})

test('no parameter is dropped in silence', async () => {
  const { scenario, notes } = await openLink('#request=a&polcy=b&request=c', sources)
  assert.equal(scenario.request, 'a\n---\nc')
  assert.match(notes.join(), /`polcy` was not read/)
})

test('a link that was copied from HTML keeps its parts apart', async () => {
  for (const and of ['&amp;', '&amp;amp;', '&amp%3B', '&#38;']) {
    assert.deepEqual(await open(`#policy=P${and}request=R`), { policy: 'P', request: 'R', cluster: '' }, and)
  }
  assert.equal((await open('#policy=a%26amp;b=c')).policy, 'a&amp;b=c')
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
  await refused(v1('{"drd32":1,"polidy":"a","request":"b"}'), 'damaged')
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

test('other fragments are left alone', async () => {
  for (const link of ['', '#', '#/', '#/saved', '#/practice?policy', '#video', 'https://example.org/']) {
    assert.equal(isScenarioLink(link), false)
    assert.equal(await openLink(link, sources), undefined)
  }
})

test('a link cut at any place is called cut off', async () => {
  for (let end = '#v1'.length; end < frozen.v1.length; end++) await refused(frozen.v1.slice(0, end), 'cut-off')
  const [{ link }] = frozen.official
  for (let end = '#/?content='.length; end < link.length - 6; end++) await refused(link.slice(0, end), 'cut-off')
  for (const link of [
    `${frozen.v1.slice(0, 90)}%E2%80%A6`,
    '#policy=a%2',
    '#policy=caf%C3',
    '#policy=%E6%97%',
    '#example=',
  ]) {
    await refused(link, 'cut-off')
  }
})

test('each other fault is named', async () => {
  await refused('#v1=______', 'damaged')
  await refused('#v1=a<b>c', 'damaged')
  await refused(v1('kind: Pod'), 'damaged')
  await refused(v1(Buffer.from('{"policy":"\xff"}', 'latin1')), 'damaged')
  await refused(v1('[]'), 'damaged', /no scenario/)
  await refused(v1('{"request":1}'), 'damaged', /request is not text/)
  await refused('#policy=caf%E9s', 'damaged')
  await refused(official('null'), 'damaged')
  await refused('#v12=abc', 'newer', /v12/)
  await refused('#example=nope', 'not-found', /nope/)
  await refused('#/?policy=best-practices/x&resource=y.yaml', 'not-found', /best-practices\/x.*repository/)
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
