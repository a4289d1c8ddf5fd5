need: Change each new Service as the old rule does, in a MutatingPolicy.
point: "CEL has no `+()`. Write the value that is there, or else the default, with `.?` and `orValue`. A missing key without `.?` is an error, and so is a `JSONPatch` under a missing parent."
forms: [object, choose]
look: [metadata.labels]
before:
  match: {any: [{resources: {kinds: [Service], operations: [CREATE]}}]}
  mutate: {patchStrategicMerge: {metadata: {labels: {+(tier): $tier1}}}}
common:
  kind: MutatingPolicy
  name: default-tier
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [services]}]}
right:
  mutations:
  - patchType: ApplyConfiguration
    applyConfiguration:
      expression: |-
        Object{metadata: Object.metadata{labels: {
          "tier": object.metadata.?labels.tier.orValue("$tier1")
        }}}
mistakes:
- breaks: 1
  policy:
    mutations:
    - patchType: ApplyConfiguration
      applyConfiguration:
        expression: |-
          Object{metadata: Object.metadata{labels: {
            "tier": "$tier1"
          }}}
- policy:
    mutations:
    - patchType: ApplyConfiguration
      applyConfiguration:
        expression: |-
          Object{metadata: Object.metadata{labels: {
            "tier": object.metadata.labels.tier != "" ?
              object.metadata.labels.tier : "$tier1"
          }}}
- breaks: 1
  policy:
    mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: |-
          [JSONPatch{op: "add", path: "/metadata/labels/tier", value: "$tier1"}]
- policy:
    mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: |-
          [JSONPatch{op: "add", path: "/metadata/labels", value: {"tier": "$tier1"}}]
requests:
- {do: CREATE Service $ns1/$app1, labels: {app: $app1}, has: {metadata.labels: {app: $app1, tier: $tier1}}}
- {do: CREATE Service $ns1/$app2, labels: {app: $app2, tier: $tier2}, has: {metadata.labels: {app: $app2, tier: $tier2}}}
- {do: CREATE Service $ns2/$app3, labels: {env: $env1, tier: $tier3}, has: {metadata.labels: {env: $env1, tier: $tier3}}}
- {do: CREATE Service $ns2/$app4, about: with no labels, has: {metadata.labels: {tier: $tier1}}}
