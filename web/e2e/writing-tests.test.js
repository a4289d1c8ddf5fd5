import assert from 'node:assert/strict'
import { test } from 'node:test'
import { assertAccessible, editor, open, setText } from './support/index.js'
import { button, see } from './support/practice.js'

const file = 'kyverno-test.yaml'
const row = (names, result) =>
  `- {policy: private-services, rule: only-cluster-ip, resources: [${names}], result: ${result}}`
const testOf = (...rows) =>
  [
    'apiVersion: cli.kyverno.io/v1alpha1',
    'kind: Test',
    'policies: [policy.yaml]',
    'resources: [resources.yaml]',
    'results:',
    ...rows,
  ].join('\n')

test('a test file is run as it is typed, must catch hidden slips, and is kept; a drill reads one', async (t) => {
  const page = await open(t, '#/practice/challenge/always-green')
  await see(page, 'Test Summary: 3 tests passed and 0 tests failed')
  await see(page, 'Nothing is compared.')
  await assertAccessible(page)

  await setText(page, file, testOf('- policy: a: b'))
  await button(page, 'Go to line 6').waitFor()

  const rows = [row('cart', 'pass'), row('web, admin', 'fail')]
  await setText(page, file, testOf(...rows))
  await button(page, 'Check my test').click()
  await see(page, 'It catches 3 of 4.')
  await setText(page, file, testOf(...rows, row('gateway', 'skip')))
  await button(page, 'Check my test').click()
  await see(page, 'Solved. It catches all 4 slips.')

  await page.evaluate(() => location.assign('#/practice/lesson/test-file'))
  await button(page, 'Just show me').click()
  await see(page, 'Test Summary: 1 tests passed')
  await page.goBack()
  await see(page, 'Test Summary: 4 tests passed')
  assert.match(await editor(page, file).innerText(), /gateway/)

  // A new page starts with the core module, which must hand this drill over.
  const drill = await open(t, '#/practice/drill/1/test-file/replica-cap')
  await see(drill, /Which rows does|With which/)
})
