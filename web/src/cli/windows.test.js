import assert from 'node:assert/strict'
import { win32 } from 'node:path'
import { test } from 'node:test'
import { forGo, forWindows, posixView } from './windows.ts'

test('a Windows path has one root for Go, and comes back as the same place', () => {
  for (const [path, shown] of [
    ['C:\\work\\a.yaml', '/C:/work/a.yaml'],
    ['d:/work/', '/d:/work/'],
    ['C:\\', '/C:/'],
    ['.\\policies\\*.yaml', './policies/*.yaml'],
    ['\\\\host\\share\\a.yaml', '/\\\\host\\share/a.yaml'],
    ['-', '-'],
  ]) {
    assert.equal(forGo(path), shown)
    assert.equal(win32.normalize(forWindows(shown)), win32.normalize(path))
  }
  // Without its slash, a drive would mean the folder that was last used on it.
  assert.equal(forWindows('/C:'), 'C:/')
})

test('arguments, the working folder and links are shown to Go in that form', () => {
  const asked = []
  const stat = (path) => asked.push(path)
  const fs = { constants: {}, stat, readlink: (_, done) => done(null, 'D:\\linked') }
  const view = posixView(fs, 'C:\\work', ['--cluster=C:\\crds', 'a\\b.yaml', '--site', 'https://example.org/'])
  assert.deepEqual(view.args, ['--cluster=/C:/crds', 'a/b.yaml', '--site', 'https://example.org/'])
  assert.equal(view.fs.constants.O_DIRECTORY, 0)
  view.fs.stat(view.path.resolve('../a.yaml'))
  view.fs.readlink('link', (_, target) => view.fs.stat(target))
  assert.deepEqual(asked, ['C:/a.yaml', 'D:/linked'])
})
