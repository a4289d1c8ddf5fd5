// A cluster's dump, made up: policies from a checkout of kyverno/policies, and objects as kubectl prints them.

import { readdirSync, readFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'

/** What would send Kyverno's CLI to a cluster or a registry. */
const needsOutside =
  /apiCall|configMap:|globalReference|imageRegistry|verifyImages|generate:|targets:|\b(resource|http|image|globalContext)\.[GLP]/

/** The library keeps each policy in a folder of the same name. */
export function libraryPolicies(checkout, amount) {
  const policies = readdirSync(checkout, { recursive: true })
    .filter((path) => basename(path) === `${basename(dirname(path))}.yaml`)
    .sort()
    .map((path) => readFileSync(join(checkout, path), 'utf8'))
    .filter((text) => /^kind: (Cluster|Validating)Policy/m.test(text) && !needsOutside.test(text))
  const identity = (text) => text.match(/^(kind| {2}name): .*/gm).join()
  const byName = new Map(policies.map((text) => [identity(text), text]))
  if (byName.size < amount) throw new Error(`${checkout} has only ${byName.size} policies that need no cluster.`)
  return [...byName.values()].slice(0, amount)
}

const sample = (name) => readFileSync(`engine/testdata/kubectl/${name}.yaml`, 'utf8')
const asItem = (manifest) => `- ${manifest.trimEnd().replaceAll('\n', '\n  ')}\n`

const service = `apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: team-a
spec:
  ports:
  - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  selector: {app: web}
  type: ClusterIP
`

/** Three fifths are Pods, and one fifth each Deployments and Services. */
export function objects(amount) {
  const [item] = /^- apiVersion.*\n( .*\n)+/m.exec(sample('get-pods'))
  const pod = item.replace(/^../gm, '')
  const shapes = [pod, pod, pod, sample('get-deployment'), service]
  return Array.from({ length: amount }, (_, n) =>
    shapes[n % shapes.length]
      .replace(/^( {2}name: .*)/m, `$1-${n}`)
      .replace(/^( {2}namespace: ).*/m, `$1team-${n % 47}`),
  )
}

export const asList = (manifests) => `apiVersion: v1\nitems:\n${manifests.map(asItem).join('')}kind: List\n`
