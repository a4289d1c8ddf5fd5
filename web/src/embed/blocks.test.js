import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { codeBlocks } from './blocks.ts'
import { readEmbed } from './source.ts'

/** h('span.a.b', {style}, …children) */
function h(selector, ...children) {
  const [tag, ...classes] = selector.split('.')
  const attributes = typeof children[0] === 'object' && !children[0].tag ? children.shift() : {}
  return { tag, children, attribute: (name) => ({ class: classes.join(' '), ...attributes })[name] }
}

const code = (text) => h('pre', h('code', text))
const markupOf = (written) => (Array.isArray(written) ? h(...written.map(markupOf)) : written)

// The tests of the command read it too.
const { text: yaml, generators } = JSON.parse(readFileSync('web/src/embed/testdata/highlighted.json', 'utf8'))

for (const [name, written] of Object.entries(generators)) {
  test(`code blocks: ${name}`, () => {
    const block = markupOf(written)
    assert.deepEqual(codeBlocks(h('why-match', h('p', 'The ', h('code', 'policy')), block, '\n', block)), [yaml, yaml])
  })
}

const sources = { example: async (name) => ({ policy: name }) }
const read = async (...children) => (await readEmbed(h('why-match', ...children), sources)).scenario

test('blocks are policy, request and cluster, and an attribute replaces them', async () => {
  assert.deepEqual(await read(code('p')), { policy: 'p', request: '', cluster: '' })
  assert.deepEqual(await read(code('p'), code(''), code('c')), { policy: 'p', request: '', cluster: 'c' })
  assert.equal((await read({ example: 'named' }, code('p'))).policy, 'named')
  assert.equal((await read({ link: 'https://example.org/#policy=linked' }, code('p'))).policy, 'linked')
})

test('an embed that is unclear says why', async () => {
  await assert.rejects(read('text'), /no code block/)
  await assert.rejects(read(code('1'), code('2'), code('3'), code('4')), /4 code blocks/)
  await assert.rejects(read({ example: 'a', link: '#policy=b' }), /both/)
  await assert.rejects(read({ link: 'https://example.org/' }), /holds no scenario/)
})
