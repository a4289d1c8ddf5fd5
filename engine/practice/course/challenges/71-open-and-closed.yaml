title: Open here, closed there
topic: failure-policy
level: hard
goal: A new Deployment may not have more replicas than the ConfigMap `limits` of its namespace allows. Where that ConfigMap is missing, the rule ends in an error and lets everything in. Keep it so, except in namespaces whose name starts with `pay-`. There, a missing ConfigMap must deny every new Deployment, and nothing else.
cluster: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: limits, namespace: shop}
  data: {replicas: "5"}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: limits, namespace: pay-eu}
  data: {replicas: "3"}
common:
  name: replica-limit
  rule: check-replicas
  match: {any: [{resources: {kinds: [Deployment], operations: [CREATE]}}]}
  context: [{name: limits, configMap: {name: limits, namespace: "{{ request.namespace }}"}}]
  validate:
    failureAction: Enforce
    message: Too many replicas for this namespace.
    deny: {conditions: {all: [{key: "{{ request.object.spec.replicas }}", operator: GreaterThan, value: "{{ to_number(limits.data.replicas) }}"}]}}
start: {webhookConfiguration: {failurePolicy: Ignore}}
hints:
- "`failurePolicy` belongs to a whole policy. There is no override for it."
- Write a line with `---`, and under it a copy of the policy with another name.
- "Give the copy `failurePolicy: Fail` and `namespaces: [\"pay-*\"]`."
moral: Rules that must fail closed and rules that may fail open belong in different policies.
requests:
- {do: CREATE Deployment pay-us/ledger, replicas: 1, want: denied}
- {do: CREATE Deployment search/indexer, replicas: 9, want: allowed}
- {do: CREATE Deployment pay-eu/ledger, replicas: 3, want: allowed}
- {do: CREATE Deployment pay-eu/api, replicas: 4, want: denied}
- {do: CREATE Deployment shop/web, replicas: 6, want: denied}
- {do: CREATE Deployment pay-asia/api, replicas: 2, want: denied}
- {do: CREATE Deployment payroll/api, replicas: 2, want: allowed}
- {do: DELETE Deployment pay-us/api, want: allowed}
- {do: UPDATE Deployment pay-us/portal, want: allowed}
- {do: CREATE Service pay-us/ledger, want: allowed}
solution:
- {webhookConfiguration: {failurePolicy: Ignore}}
- name: replica-limit-strict
  webhookConfiguration: {failurePolicy: Fail}
  match: {any: [{resources: {kinds: [Deployment], namespaces: ["pay-*"], operations: [CREATE]}}]}
cheats:
- {webhookConfiguration: {failurePolicy: Fail}}
- {webhookConfiguration: {failurePolicy: Fail}, match: {any: [{resources: {kinds: [Deployment], namespaces: ["pay-*"], operations: [CREATE]}}]}}
- - {webhookConfiguration: {failurePolicy: Ignore}}
  - {name: no-payments, match: {any: [{resources: {kinds: [Deployment], namespaces: ["pay-*"], operations: [CREATE]}}]}, validate: {failureAction: Enforce, deny: {}}}
