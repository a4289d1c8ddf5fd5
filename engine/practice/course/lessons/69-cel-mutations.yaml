title: Mutations in CEL
competency: cel
larger: true
summary: A `MutatingPolicy` lists `mutations`. `ApplyConfiguration` merges an `Object{…}`, and `JSONPatch` gives operations. Its `add` does not make a missing parent.
text: |
  A `MutatingPolicy` selects as a `ValidatingPolicy` does, and has a list of `mutations`. Each has a
  `patchType`, and one CEL `expression` under `applyConfiguration` or `jsonPatch`.

  An `ApplyConfiguration` is merged, much like a strategic merge. Each level is named by its path:
  `Object{metadata: Object.metadata{labels: {"tier": "edge"}}}`. Where a merge would replace a list, such as `args` or
  `tolerations`, this gives an error. Use a `JSONPatch` there.

  A `JSONPatch` is stricter than `patchesJson6902`. `add` under a missing parent is an error, and so is `remove` of a
  missing key. An error denies the request by default.

  There are no anchors and no `foreach`. CEL does their work. Worked examples follow the task.
table:
- [In a ClusterPolicy, In a MutatingPolicy]
- ["`patchStrategicMerge`", "`patchType: ApplyConfiguration`, with an `Object{…}`"]
- ["`patchesJson6902`", "`patchType: JSONPatch`, with `[JSONPatch{op: …, path: …, value: …}]`"]
- ["`\"{{ request.namespace }}\"`", "`request.namespace`, without quotes"]
- ["`+(tier): edge`", "`\"tier\": object.metadata.?labels.tier.orValue(\"edge\")`"]
- ["`foreach`, `(name): \"*\"`", "`object.spec.containers.map(c, Object.spec.containers{name: c.name, …})`"]
- ["`~1` in a path", "The same, or `jsonpatch.escapeKey(\"a/b\")`"]
before:
  name: label-team
  rule: add-team
  match: {any: [{resources: {kinds: [Service], operations: [CREATE, UPDATE]}}]}
  mutate:
    patchesJson6902: |-
      - op: add
        path: /metadata/labels/team
        value: "{{ request.namespace }}"
scenario:
  common:
    kind: MutatingPolicy
    name: label-team
    matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [services]}]}
  policy:
    mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: |-
          [JSONPatch{op: "add", path: "/metadata/labels/team", value: request.namespace}]
  requests:
  - {do: CREATE Service shop/web, want: error denied}
predict:
  ask: The Service has no labels. What does the `MutatingPolicy` do with it?
  answer: It denies the request.
  wrong: ["It adds `team: shop`.", It leaves it unchanged.]
task:
  goal: Repair the `MutatingPolicy`, so that it labels every Service as the `ClusterPolicy` did, and keeps its other labels.
  hints:
  - A merge makes the maps that it needs.
  - "Use `patchType: ApplyConfiguration`, and put the `expression` under `applyConfiguration`."
  - "The expression is `Object{metadata: Object.metadata{labels: {\"team\": request.namespace}}}`."
  requests:
  - {do: CREATE Service shop/web, has: {metadata.labels: {team: shop}}, must: "Must get `team: shop`."}
  - {do: UPDATE Service billing/ledger, labels: {app: ledger, team: cards}, has: {metadata.labels: {app: ledger, team: billing}}, must: "Must keep `app`, and `team` must become `billing`."}
  solution:
    mutations:
    - patchType: ApplyConfiguration
      applyConfiguration:
        expression: |-
          Object{metadata: Object.metadata{labels: {"team": request.namespace}}}
questions:
- id: cel-patch-types
  swap: true
  ask: Which `patchType` of a `MutatingPolicy` takes the place of `patchStrategicMerge`?
  answer: "`ApplyConfiguration`"
  wrong: ["`StrategicMergePatch`", "`JSONPatch`", "`MergePatch`"]
  why: There are two types. `ApplyConfiguration` merges a partial object, and `JSONPatch` runs operations.
  scenario:
    common: {kind: MutatingPolicy, name: set-tier, matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [services]}]}}
    policy: {mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{metadata: Object.metadata{labels: {"tier": "edge"}}}'}}]}
    requests: [{do: CREATE Service shop/web, labels: {app: web}, has: {metadata.labels: {app: web, tier: edge}}}]
- id: cel-atomic-list
  ask: A Pod's container `app` has the argument `--port=8080`. What does this mutation do?
  show: true
  answer: It ends in an error.
  wrong: [It appends the argument., It replaces the arguments., It does nothing.]
  why: "`args` has no merge key. An `ApplyConfiguration` refuses to touch such a list, where a strategic merge would replace it. Use a `JSONPatch`."
  scenario:
    common: {kind: MutatingPolicy, name: json-logs, matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}}
    policy:
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: |-
            Object{spec: Object.spec{containers: [
              Object.spec.containers{name: "app", args: ["--log=json"]}
            ]}}
    requests:
    - do: CREATE Pod shop/web
      about: whose container `app` has the argument `--port=8080`
      pod: {containers: [{name: app, image: "nginx:1.27", args: [--port=8080]}]}
      want: error denied
- id: cel-mutations-in-turn
  ask: "A Service is sent with `tier: batch`. Which value does its label `alerts` get?"
  show: true
  answer: "`edge`, which the first mutation wrote."
  wrong: ["`batch`, which the request came with.", "Either, since the order is not fixed.", "None, since only one mutation runs."]
  why: The mutations of a policy run in turn, and `object` is what the last one has left.
  scenario:
    common: {kind: MutatingPolicy, name: route-alerts, matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [services]}]}}
    policy:
      mutations:
      - {patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{metadata: Object.metadata{labels: {"tier": "edge"}}}'}}
      - {patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{metadata: Object.metadata{labels: {"alerts": object.metadata.labels.tier}}}'}}
    requests: [{do: CREATE Service shop/web, labels: {tier: batch}, has: {metadata.labels.alerts: edge}}]
