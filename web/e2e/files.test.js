import assert from 'node:assert/strict'
import { test } from 'node:test'
import { drop } from './support/drop.js'
import { eventually, open, waitForOutcome } from './support/index.js'
import { fragmentOf, scenario, scenarioIn, shownText } from './support/sharing.js'

const holds = (page, texts) => eventually(() => assert.deepEqual(scenarioIn(page.url()), texts))
const namespace = 'apiVersion: v1\nkind: Namespace\nmetadata: {name: shop}\n'
const asWindows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`

test('dropped files go to the editors for their kinds, however they were saved', async (t) => {
  const page = await open(t)
  await drop(t, page, 'policy', {
    'a.yaml': asWindows(`${namespace}---\n${scenario.request}`),
    'b.yaml': Buffer.from(asWindows(scenario.policy), 'utf16le'),
  })
  // With no other request, the Namespace and the ConfigMap are what is asked about.
  await holds(page, { ...scenario, request: `${namespace}---\n${scenario.request}` })

  const pod = 'apiVersion: v1\nkind: Pod\nmetadata: {name: web}\n'
  await drop(t, page, 'policy', {
    'chart/deep/all.yml': `${namespace}---\n${pod}---\n${scenario.policy}`,
    'chart/kustomization.yaml': 'resources: [deep]\n',
    'chart/README.md': '# Not YAML: [',
  })
  await holds(page, { policy: scenario.policy, request: pod, cluster: namespace })
  await page.getByText('Left out:').waitFor()

  // One file fills one editor, with an undo.
  const before = scenarioIn(page.url())
  const other = namespace.replace('shop', 'lab')
  await drop(t, page, 'cluster', { 'ns.yaml': other })
  await holds(page, { ...before, cluster: other })
  await page.getByRole('button', { name: 'Undo', exact: true }).click()
  await holds(page, before)

  await drop(t, page, 'policy', { 'ok.yaml': other, 'wide.yaml': Buffer.from('a: b', 'utf16le') })
  await page.getByRole('alert').getByText('“wide.yaml” was not opened. It is not text in UTF-8').waitFor()
  assert.equal(await shownText(page, 'Request'), pod)
})

test('a dropped folder leaves the files of other tools out', async (t) => {
  const page = await open(t)
  await drop(t, page, 'policy', {
    'repo/guard.yaml': scenario.policy,
    'repo/settings.yaml': scenario.request,
    'repo/tsconfig.json': '{\n  // comment\n  "exclude": ["dist"]\n}',
    'repo/tsconfig.build.json': '{"exclude": ["dist"]}',
    'repo/yamllint.yaml': 'rules:\n  line-length: disable\n',
    'repo/chart/values.yaml': 'config: {port: 80}\nnamespaceOverride: web\n',
    'repo/node_modules/a/pod.yaml': 'apiVersion: v1\nkind: Pod\nmetadata: {name: web}\n',
  })
  await holds(page, { ...scenario, cluster: '' })
  await page.getByText(/Left out:.*repo\/chart\/values\.yaml.*And 1 more/).waitFor()
})

test('a downloaded scenario opens as it was', async (t) => {
  const texts = { ...scenario, cluster: `${namespace}---\n# whymatch: policy` }
  const page = await open(t, fragmentOf(texts))
  await waitForOutcome(page, 'applies')
  const click = (name) => page.getByRole('button', { name, exact: true }).click()
  await click('Saved')
  const [download] = await Promise.all([page.waitForEvent('download'), click('Download')])
  assert.equal(download.suggestedFilename(), 'require-owner.yaml')
  await page.keyboard.press('Escape')
  await click('New')
  await holds(page, { policy: '', request: '', cluster: '' })

  await click('Saved')
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), click('Open files')])
  await chooser.setFiles(await download.path())
  await holds(page, texts)
})
