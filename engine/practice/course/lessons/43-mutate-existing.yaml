title: Mutating existing resources
competency: mutation
summary: With `mutate.targets`, `match` picks only the trigger. The background controller patches the targets afterwards. A target with no `namespace` or `name` means all of them.
text: |
  A mutate rule with `targets` patches objects that are already stored. `match` then picks only the
  trigger, which is let in unchanged. The background controller does the work a moment later, so the rule never blocks.

  Each target has an `apiVersion` and a `kind`, and may have a `namespace`, a `name` and a `selector`.
  What you leave out fits everything, and nothing carries over from `match`. Targets may use variables, as in
  `namespace: "{{ request.namespace }}"`. In the patch, `request.object` is the trigger, and `target` is the object being changed.

  The background controller needs `get` and `update` on the targets, or the policy is refused. As installed, it may change
  ConfigMaps, but not Secrets or Deployments.

  Installing the policy changes nothing, unless it sets `mutateExistingOnPolicyUpdate: true`.
scenario:
  common: {name: record-release, rule: note-deployment, match: {any: [{resources: {kinds: [Deployment], namespaces: [shop, billing], operations: [CREATE, UPDATE]}}]}}
  policy:
    mutate:
      targets: [{apiVersion: v1, kind: ConfigMap, name: releases}]
      patchStrategicMerge: {data: {latest: "{{ request.object.metadata.name }}"}}
  cluster: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: releases, namespace: shop}, data: {latest: none}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop}, data: {mode: standard}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: releases, namespace: billing}, data: {latest: none}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: releases, namespace: media}, data: {latest: none}}
  requests:
  - do: CREATE Deployment shop/web
    makes: {ConfigMap shop/releases: {data.latest: web}, ConfigMap billing/releases: {data.latest: web}, ConfigMap media/releases: {data.latest: web}}
predict:
  ask: "`shop`, `billing` and `media` each have a ConfigMap named `releases`. Which of them are changed?"
  answer: All three.
  wrong: [The one in `shop`., Those in `shop` and `billing`., None of them.]
task:
  goal: Change only the ConfigMap `releases` of the namespace that the Deployment is in.
  hints: [A target with no `namespace` is looked for everywhere., "Add `namespace: \"{{ request.namespace }}\"` to the target."]
  requests:
  - {do: CREATE Deployment shop/web, makes: {ConfigMap shop/releases: {data.latest: web}}, must: "Only `shop/releases` must change, to `latest: web`."}
  - {do: UPDATE Deployment billing/ledger, makes: {ConfigMap billing/releases: {data.latest: ledger}}, must: "Only `billing/releases` must change, to `latest: ledger`."}
  - {do: CREATE Deployment media/player, makes: {}, must: "No ConfigMap may change, since the rule does not match `media`."}
  solution:
    mutate:
      targets: [{apiVersion: v1, kind: ConfigMap, namespace: "{{ request.namespace }}", name: releases}]
      patchStrategicMerge: {data: {latest: "{{ request.object.metadata.name }}"}}
questions:
- id: existing-trigger-unchanged
  ask: This rule matches Services. One is created in `shop`, where the ConfigMap `inventory` exists. What gets the label?
  show: true
  answer: The ConfigMap, after the request.
  wrong: ["The Service, as it is admitted.", "Both, as the Service is admitted.", "The Service, after the request."]
  why: With `targets`, the request is only a trigger. The background controller patches the targets once the request is through.
  scenario:
    common: {name: mark-stale, rule: mark-inventory, match: {any: [{resources: {kinds: [Service], operations: [CREATE]}}]}}
    policy: {mutate: {targets: [{apiVersion: v1, kind: ConfigMap, namespace: shop, name: inventory}], patchStrategicMerge: {metadata: {labels: {stale: "true"}}}}}
    cluster: |
      {apiVersion: v1, kind: ConfigMap, metadata: {name: inventory, namespace: shop}}
    requests: [{do: CREATE Service shop/web, has: {metadata.labels: null}, makes: {ConfigMap shop/inventory: {metadata.labels.stale: "true"}}}]
- id: existing-target-variable
  swap: true
  ask: In a rule with `targets`, which variable holds the name of the object that is being patched?
  answer: "`target.metadata.name`"
  wrong: ["`request.object.metadata.name`", "`request.target.metadata.name`", "`element.metadata.name`"]
  why: "`request` describes the trigger, and `element` belongs to `foreach`."
  scenario:
    common: {name: copy-name, rule: label-with-name, match: {any: [{resources: {kinds: [Service], operations: [CREATE]}}]}}
    policy: {mutate: {targets: [{apiVersion: v1, kind: ConfigMap, namespace: shop}], patchStrategicMerge: {metadata: {labels: {app: "{{ target.metadata.name }}"}}}}}
    cluster: |
      {apiVersion: v1, kind: ConfigMap, metadata: {name: inventory, namespace: shop}}
    requests: [{do: CREATE Service shop/web, makes: {ConfigMap shop/inventory: {metadata.labels.app: inventory}}}]
- id: existing-needs-permission
  ask: Kyverno has only the roles of its Helm chart. You apply a policy whose rule has Secrets as its `targets`. What happens?
  answer: The policy is refused until Kyverno has a role.
  wrong: [The Secrets are changed with your rights., The rule denies each of its triggers., Kyverno grants itself the role.]
  why: Kyverno checks that its background controller may get and update the targets. Give it a ClusterRole for that first.
  scenario:
    common: {name: mark-secrets, rule: mark-stale, match: {any: [{resources: {kinds: [Service], operations: [CREATE]}}]}}
    policy: {mutate: {targets: [{apiVersion: v1, kind: Secret, namespace: shop}], patchStrategicMerge: {metadata: {labels: {stale: "true"}}}}}
    requests: [{do: CREATE Service shop/web, want: invalid-policy}]
