// Texts that the playground's tests type.

import { open, waitForOutcome } from './index.js'
import { linkTo } from './scenarios.js'

export const policy = ({ name = 'guard', kind = 'Deployment', spec = '', rule = '' } = {}) => `apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: ${name}
spec:
  background: false${spec}
  rules:
    - name: check
      match:
        any:
          - resources:
              kinds: [${kind}]
              operations: [CREATE, UPDATE]${rule}
      validate:
        failureAction: Enforce
        pattern: {metadata: {name: "?*"}}
`

export const precondition = (key, operator, value) => `
      preconditions:
        all:
          - key: "{{ ${key} }}"
            operator: ${operator}
            value: ${value}`

export const excludeUser = (name) => `
      exclude:
        any:
          - subjects:
              - {kind: User, name: ${name}}`

export const deployment = (namespace = 'team-a', replicas = 3) => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: ${namespace}
spec:
  replicas: ${replicas}
`

/** Opens the playground on some texts, and waits for their outcome. */
export async function openScenario(t, scenario, outcome, options) {
  const page = await open(t, linkTo(scenario), options)
  await waitForOutcome(page, outcome)
  return page
}

export const button = (scope, name) => scope.getByRole('button', { name })
