import { deflateRawSync, inflateRawSync } from 'node:zlib'
import { editor } from './index.js'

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

export const scenarioIn = (text) => JSON.parse(inflateRawSync(Buffer.from(/#v1=([\w-]+)/.exec(text)[1], 'base64url')))

/** What an editor shows. It draws only the lines near the screen, so this is for short texts. */
export async function shownText(scope, name) {
  const box = editor(scope, name)
  await box.waitFor()
  return (await box.locator('.cm-line').allTextContents()).join('\n')
}
