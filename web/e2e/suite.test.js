import assert from 'node:assert/strict'
import { test } from 'node:test'
import { drop } from './support/drop.js'
import { assertAccessible, eventually, open, setText } from './support/index.js'
import { button, deployment, policy } from './support/playground.js'
import { shownText } from './support/sharing.js'

const manifest = (name, resources, result) => `apiVersion: cli.kyverno.io/v1alpha1
kind: Test
metadata: {name: ${name}}
policies: [../policy.yaml]
resources: [../resources.yaml]
results:
  - {policy: guard, rule: check, resources: [${resources}], result: ${result}}
`

const service = 'apiVersion: v1\nkind: Service\nmetadata: {name: front}\n'
const repository = {
  'repo/policy.yaml': policy(),
  'repo/resources.yaml': [deployment('shop'), deployment('kube-system'), service].join('---\n'),
  'repo/.kyverno-test/kyverno-test.yaml': manifest('green', 'shop/web, kube-system/web, front', 'pass'),
  'repo/red/kyverno-test.yaml': manifest('red', 'shop/web', 'fail'),
}

test('a dropped test opens with its expectations, which follow the editors', async (t) => {
  const page = await open(t)
  const verdicts = () => page.locator('.expectation').evaluateAll((all) => all.map(({ dataset }) => dataset.verdict))
  const shows = (...expected) => eventually(async () => assert.deepEqual(await verdicts(), expected))
  await setText(page, 'Policy', '# mine')

  await drop(t, page, 'policy', { 'alone/kyverno-test.yaml': repository['repo/red/kyverno-test.yaml'] })
  await page.getByRole('alert').getByText('Open a folder that holds the test and all that it names').waitFor()
  assert.equal(await shownText(page, 'Policy'), '# mine')

  await drop(t, page, 'policy', repository)
  await shows('met', 'proves-nothing', 'proves-nothing')
  await button(page, 'Deployment kube-system/web').press('Enter')
  await page.locator('.expectation-result', { hasText: 'In a cluster' }).getByText('does not send it').waitFor()
  await assertAccessible(page)

  const edited = policy({ kind: 'Deployment, Service' })
  await setText(page, 'Policy', edited)
  await shows('met', 'proves-nothing', 'met')

  await page.getByLabel('2 tests in the folder').selectOption('red')
  await shows('not-met')

  // What was typed is kept, and brings its own test back.
  await button(page, 'Back to your text').click()
  await shows('met', 'proves-nothing', 'met')
  assert.equal(await shownText(page, 'Policy'), edited)
})
