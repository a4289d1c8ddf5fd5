import assert from 'node:assert/strict'
import { deflateRawSync, inflateRawSync } from 'node:zlib'
import { editor, eventually } from './index.js'

/** A small scenario whose one result is `applies`. */
export const scenario = {
  policy: `apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: require-owner
spec:
  rules:
    - name: owner-label
      match:
        any:
          - resources: {kinds: [ConfigMap, Secret], namespaces: [shop]}

      validate:
        message: "<b>{{ request.name }}</b> & café"
        deny: {}
`,
  request: 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: prices, namespace: shop}\n',
  cluster: '',
}

// Links are written and read with zlib here, so that the page's own code is not its own judge.
export const fragmentOf = (texts) => `#v1=${deflateRawSync(JSON.stringify(texts)).toString('base64url')}`

export function scenarioIn(text) {
  const [, payload] = /#v1=([\w-]+)/.exec(text)
  const { policy, request, cluster } = JSON.parse(inflateRawSync(Buffer.from(payload, 'base64url')))
  return { policy, request, cluster }
}

/** What an editor shows. It draws only the lines near the screen, so this is for short texts. */
export async function shownText(scope, name) {
  const box = editor(scope, name)
  await box.waitFor()
  return (await box.locator('.cm-line').allTextContents()).join('\n')
}

export const follow = (page, fragment) => page.evaluate((hash) => location.assign(hash), fragment)

export const shows = (page, name, text) => eventually(async () => assert.equal(await shownText(page, name), text))

/** Opens Share at a tab, and gives what there is to copy. */
export async function openShare(page, tab) {
  if ((await page.getByRole('dialog').count()) === 0) await page.getByRole('button', { name: 'Share' }).click()
  await page.getByRole('tab', { name: tab, exact: true }).click()
  const box = page.getByRole('dialog').getByRole('textbox', { name: tab })
  return eventually(async () => (await box.inputValue()) || assert.fail('nothing to copy yet'))
}
