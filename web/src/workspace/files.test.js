import assert from 'node:assert/strict'
import { test } from 'node:test'
import { decodeText } from './decodeText.ts'
import { readScenarioFile, writeScenarioFile } from './scenarioFile.ts'

test('UTF-8, and UTF-16 with its byte order mark, give the same text', () => {
  const text = 'name: café 🙂\n'
  const utf16 = () => Buffer.from(`\ufeff${text}`, 'utf16le')
  for (const bytes of [Buffer.from(text), Buffer.from(`\ufeff${text}`), utf16(), utf16().swap16()]) {
    assert.equal(decodeText(bytes), text)
  }
  assert.equal(decodeText(new Uint8Array()), '')
})

test('bytes that are not text are refused, never guessed at', () => {
  for (const hex of ['61003a00', '0061003a', 'fffe000061000000', '504b03040000']) {
    assert.throws(() => decodeText(Buffer.from(hex, 'hex')), /save it as UTF-8/)
  }
})

test('the frozen scenario file opens, also after Windows has saved it', () => {
  const frozen =
    '# whymatch scenario, format 1\n# whymatch: policy\np: 1\n\n---\n# whymatch: request\nr: 1\n---\n# whymatch: cluster\n\n'
  for (const file of [frozen, frozen.replaceAll('\n', '\r\n')]) {
    assert.deepEqual(readScenarioFile(file), { policy: 'p: 1\n', request: 'r: 1', cluster: '' })
  }
  assert.throws(() => readScenarioFile(frozen.replace('1', '2')), /newer version/)
  assert.equal(readScenarioFile('kind: Pod'), undefined)
})

test('a scenario file that has lost its first marker is ordinary YAML', () => {
  const file = writeScenarioFile({ policy: 'p: 1', request: 'r: 1', cluster: '' })
  assert.equal(readScenarioFile(file.replace('# whymatch: policy\n', '')), undefined)
})

test('any texts come back from a scenario file', () => {
  const texts = ['', '\n', 'a', 'a\n', '---', 'a\n---\n', '# whymatch: request', 'a\n---\n## whymatch: cluster\n']
  for (const policy of texts) {
    for (const request of texts) {
      for (const cluster of texts) {
        assert.deepEqual(readScenarioFile(writeScenarioFile({ policy, request, cluster })), {
          policy,
          request,
          cluster,
        })
      }
    }
  }
})
