need: Select what the old rule selects, in a ValidatingPolicy.
point: "`matchConditions` stand in for preconditions. A missing key is an error here too. `.?` with `orValue` is the new `||`, and hides a wrong path just as well."
body: $check1
before:
  match: {any: [{resources: {kinds: [$core1], operations: [CREATE]}}]}
  preconditions: {all: [{key: "{{ request.object.metadata.labels.tier || '' }}", operator: NotEquals, value: $tier1}]}
right:
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [$core1_plural]}]}
  matchConditions: [{name: tier, expression: "object.metadata.?labels.tier.orValue('') != '$tier1'"}]
mistakes:
- policy:
    matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [$core1_plural]}]}
    matchConditions: [{name: tier, expression: "object.metadata.labels.tier != '$tier1'"}]
- policy:
    matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [$core1_plural]}]}
    matchConditions: [{name: tier, expression: "has(object.metadata.labels) && object.metadata.labels.tier != '$tier1'"}]
- breaks: 2
  policy:
    matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [$core1_plural]}]}
    matchConditions: [{name: tier, expression: "object.?labels.tier.orValue('') != '$tier1'"}]
requests:
- {do: CREATE $core1 $ns1/$app1, want: applies}
- {do: CREATE $core1 $ns1/$app2, labels: {tier: $tier2}, want: applies}
- {do: CREATE $core1 $ns1/$app3, labels: {tier: $tier1}, want: spared}
- {do: CREATE $core1 $ns1/$app4, labels: {env: $env1}, want: applies}
