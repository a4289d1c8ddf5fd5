// A scenario in which objects are written after the request is let in.

import { joined } from './admissions.js'
import { readExample } from './scenarios.js'
import { madeUp } from './secrets.js'

const cloning = readExample('clone-needs-a-role')

/** Kyverno refuses it for lack of a role. Its source is a Secret with a made-up value. */
export const cloneOfSecret = { ...cloning, cluster: `${cloning.cluster}stringData: {a: ${madeUp}}\n` }

export const roleForSecrets = `apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: secrets
  labels:
    rbac.kyverno.io/aggregate-to-background-controller: "true"
    rbac.kyverno.io/aggregate-to-admission-controller: "true"
rules: [{apiGroups: [""], resources: [secrets], verbs: ["*"]}]
`

export const permittedClone = { ...cloneOfSecret, cluster: joined(cloneOfSecret.cluster, roleForSecrets) }
