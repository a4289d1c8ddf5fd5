import assert from 'node:assert/strict'

export const madeUp = 'madeupvalue'
const encoded = Buffer.from(madeUp).toString('base64')

export function assertNoSecret(text) {
  assert.doesNotMatch(text, new RegExp(`${madeUp}|${encoded}`, 'i'))
}

const object = (kind, rest) => `apiVersion: v1\nkind: ${kind}\nmetadata: {name: a, namespace: team-a}\n${rest}`
const names = 'API_TOKEN SECRET_KEY jwtSecret DB_PASS GITHUB_PAT TOKEN_VALUE ENCRYPTION_KEY CREDENTIALS'.split(' ')

/** Requests, each with secrets of other kinds. */
export const textsWithSecrets = [
  object('Secret', `data:\n  a: ${encoded}\n  # b: ${encoded}\nstringData:\n  c: ${madeUp}\n  c: other`),
  object(
    'Pod',
    `spec:
  containers:
    - name: app
      image: app
      args: [--password=${madeUp}, --token, ${madeUp}, --token ${madeUp}]
      env: [${names.map((name) => `{name: ${name}, value: ${madeUp}}`).join(', ')}]`,
  ),
  object('ConfigMap', `data:\n  app.properties: |\n    db.user=app\n    db.password=${madeUp}`),
  `operation: UPDATE\nobject: {apiVersion: v1, kind: Secret, metadata: {name: a}}\noldObject: {data: {a: ${encoded}}}`,
]
