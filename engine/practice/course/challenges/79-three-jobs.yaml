title: Three jobs, one policy
topic: policy-parts
level: medium
goal: "This policy does not install. It has three jobs for each new Namespace: deny one with no label `owner`, give it `env: dev` unless it has an `env`, and create the ResourceQuota `default-quota` in it. Make it do them, and leave updates and other kinds alone."
common: {name: new-namespaces}
start:
  namespace: platform
  rule: set-up
  match: {any: [{resources: {kinds: [Namespace], operations: [CREATE]}}]}
  validate: {failureAction: Enforce, message: Set the label owner., pattern: {metadata: {labels: {owner: "?*"}}}}
  mutate: {patchStrategicMerge: {metadata: {labels: {+(env): dev}}}}
  generate: {apiVersion: v1, kind: ResourceQuota, name: default-quota, namespace: "{{ request.object.metadata.name }}", data: {spec: {hard: {pods: "20"}}}}
hints:
- A Namespace is cluster-scoped. Which kind of policy can match it?
- A rule has one body. Make three rules, each with its own name and `match`.
moral: One policy can tell a whole story, with one rule for each step. Kyverno puts the steps in order.
requests:
- do: CREATE Namespace checkout
  labels: {owner: dana}
  want: allowed
  has: {metadata.labels.env: dev}
  makes: {ResourceQuota checkout/default-quota: {spec.hard.pods: "20"}}
  must: "Must get `env: dev`, and the ResourceQuota `default-quota` for 20 Pods."
- {do: CREATE Namespace search, labels: {env: prod}, want: denied}
- do: CREATE Namespace billing
  labels: {owner: chen, env: prod}
  want: allowed
  has: {metadata.labels.env: prod}
  makes: {ResourceQuota billing/default-quota: {}}
  must: "Must keep `env: prod`, and get the ResourceQuota `default-quota`."
- {do: UPDATE Namespace legacy, labels: {team: erp}, oldLabels: {owner: dana}, want: allowed, has: {metadata.labels.env: null}, makes: {}, must: Must get no label and no quota.}
- {do: CREATE Service shop/web, want: allowed, has: {metadata.labels.env: null}, makes: {}, must: Must get no label and no quota.}
solution:
  rules:
  - name: check-owner
    match: {any: [{resources: {kinds: [Namespace], operations: [CREATE]}}]}
    validate: {failureAction: Enforce, message: Set the label owner., pattern: {metadata: {labels: {owner: "?*"}}}}
  - name: default-env
    match: {any: [{resources: {kinds: [Namespace], operations: [CREATE]}}]}
    mutate: {patchStrategicMerge: {metadata: {labels: {+(env): dev}}}}
  - name: create-quota
    match: {any: [{resources: {kinds: [Namespace], operations: [CREATE]}}]}
    generate: {apiVersion: v1, kind: ResourceQuota, name: default-quota, namespace: "{{ request.object.metadata.name }}", data: {spec: {hard: {pods: "20"}}}}
cheats:
- rules:
  - {name: check-owner, match: {any: [{resources: {kinds: [Namespace]}}]}, validate: {failureAction: Enforce, pattern: {metadata: {labels: {owner: "?*"}}}}}
  - {name: default-env, match: {any: [{resources: {kinds: [Namespace]}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {+(env): dev}}}}}
- rules:
  - {name: check-owner, match: {any: [{resources: {kinds: [Namespace]}}]}, validate: {pattern: {metadata: {labels: {owner: "?*"}}}}}
  - {name: default-env, match: {any: [{resources: {kinds: [Namespace]}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {+(env): dev}}}}}
  - name: create-quota
    match: {any: [{resources: {kinds: [Namespace]}}]}
    generate: {apiVersion: v1, kind: ResourceQuota, name: default-quota, namespace: "{{ request.object.metadata.name }}", data: {spec: {hard: {pods: "20"}}}}
