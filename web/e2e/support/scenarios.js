// Small scenarios that tests and benchmarks build on.

import { existsSync, readFileSync } from 'node:fs'

export function readExample(name = 'availability-guardrail') {
  const read = (file) => (existsSync(file) ? readFileSync(file, 'utf8') : '')
  const [policy, request, cluster] = ['policy', 'request', 'cluster'].map((s) => read(`examples/${name}/${s}.yaml`))
  return { policy, request, cluster }
}

/** A policy whose rule `check` selects ConfigMaps in team-*. `more` is further fields of that rule, on one line. */
export const policy = ({ name = 'teams', more = '' } = {}) => `apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: ${name}
spec:
  rules:
    - name: check
      match:
        any:
          - resources:
              kinds: [ConfigMap]
              namespaces: ["team-*"]
              operations: [CREATE]
      validate:
        failureAction: Enforce
        deny: {}
      ${more}
`

export const request = ({ name = 'settings', namespace = 'team-a', data = '{mode: fast}' } = {}) => `apiVersion: v1
kind: ConfigMap
metadata:
  name: ${name}
  namespace: ${namespace}
data: ${data}
`

/** It needs the full module, and applies to the default request. */
export const celPolicy = (condition = "object.data.mode == 'fast'") => `apiVersion: policies.kyverno.io/v1
kind: ValidatingPolicy
metadata:
  name: with-cel
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [configmaps], operations: [CREATE]}
  matchConditions:
    - name: wanted
      expression: ${JSON.stringify(condition)}
  validations:
    - expression: "true"
`

/** `amount` documents in one text. */
export const documents = (amount, make) => Array.from({ length: amount }, (_, index) => make(index)).join('---\n')

export const linkTo = (scenario) =>
  `#${Object.entries(scenario)
    .map(([source, text]) => `${source}=${encodeURIComponent(text)}`)
    .join('&')}`
