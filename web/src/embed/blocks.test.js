import assert from 'node:assert/strict'
import { test } from 'node:test'
import { codeBlocks } from './blocks.ts'
import { expectedResult } from './expectation.ts'
import { readEmbed } from './source.ts'

/** h('span.a.b', {style}, …children) */
function h(selector, ...children) {
  const [tag, ...classes] = selector.split('.')
  const attributes = typeof children[0] === 'object' && !children[0].tag ? children.shift() : {}
  return { tag, children, attribute: (name) => ({ class: classes.join(' '), ...attributes })[name] }
}

const lines = ['spec:', '', '  replicas: 1']
const yaml = `${lines.join('\n')}\n`
const code = (...children) => h('pre', h('code', ...children.flat()))
const eachLine = (wrap) => code(lines.flatMap((line, index) => wrap(line, String(index + 1))))
const table = (...cells) => h('table', h('tbody', h('tr', ...cells)))
const unselectable = { style: 'white-space:pre;user-select:none' }

const generators = {
  'a bare pre': h('pre', yaml),
  'HTML written by hand': code(`\n${yaml}`),
  'Chroma, inline numbers': eachLine((line, n) => h('span.line', h('span.ln', n), h('span.cl', `${line}\n`))),
  'Chroma, inline numbers, no classes': eachLine((line, n) =>
    h('span', h('span', unselectable, n), h('span', `${line}\n`)),
  ),
  'Chroma, table': table(h('td.lntd', code(h('span.lnt', '1\n'))), h('td.lntd', code(yaml))),
  'Chroma, table, no classes': table(h('td', code(h('span', unselectable, '1\n'))), h('td', code(yaml))),
  'MkDocs, table': table(h('td.linenos', h('div.linenodiv', h('pre', '1\n2\n3'))), h('td.code', code(yaml))),
  'MkDocs, copy button': h(
    'div.highlight',
    h('span.filename', 'a.yaml'),
    h('pre', h('span'), h('button', 'Copy'), h('code', yaml)),
  ),
  'Sphinx, inline numbers': h('pre', h('span'), ...lines.flatMap((line) => [h('span.linenos', '1'), `${line}\n`])),
  'Docusaurus, span and br': eachLine((line) => h('span.token-line', h('span.codeLineNumber_Tfdd'), line, h('br'))),
  'Docusaurus, div and br': eachLine((line) => h('div.token-line', h('span.token', line), h('br'))),
  'Prism for React, a div for a line': eachLine((line) => h('div.token-line', h('span.token', line || '\n'))),
  'Prism, numbers plugin': h(
    'pre.line-numbers',
    h('code', yaml, h('span.line-numbers-rows', { 'aria-hidden': 'true' }, h('span'))),
  ),
  Shiki: eachLine((line) => [h('span.line', line), '\n']),
  'Expressive Code': eachLine((line, n) =>
    h('div.ec-line', h('div.gutter', h('div.ln', n)), h('div.code', line || '\n')),
  ),
  'Rouge, table': code(table(h('td.rouge-gutter', h('pre.lineno', '1\n')), h('td.rouge-code', h('pre', yaml)))),
  Hexo: table(
    h('td.gutter', h('pre', '1')),
    h('td.code', h('pre', ...lines.flatMap((line) => [h('span.line', line), h('br')]))),
  ),
  'highlight.js, a row for a line': eachLine((line, n) =>
    h('tr', h('td.hljs-ln-numbers', n), h('td.hljs-ln-code', line)),
  ),
  'spaces that do not break': code(yaml.replaceAll(' ', '\u00a0')),
}

for (const [name, block] of Object.entries(generators)) {
  test(`code blocks: ${name}`, () => {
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

test('expect is about the first result, or the first for a rule', () => {
  const results = [{ rule: 'a' }, { rule: 'b' }, { rule: 'b' }]
  assert.equal(expectedResult(results), results[0])
  assert.equal(expectedResult(results, 'b'), results[1])
  assert.equal(expectedResult(results, 'c'), undefined)
})
