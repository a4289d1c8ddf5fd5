need: Decide as the old rule does, in a ValidatingPolicy that selects CREATE and UPDATE.
point: A CREATE has no `oldObject`. Reading its `metadata` is an error, so let `request.operation` settle that case, joined with `||`. A variable is read as `variables.NAME`, and is worked out only then.
forms: [decide, status, denied, choose]
before:
  match: {any: [{resources: {kinds: [$core1], operations: [UPDATE]}}]}
  validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.tier || '' }}", operator: NotEquals, value: "{{ request.oldObject.metadata.labels.tier || '' }}"}]}}}
common:
  name: fixed-tier
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [$core1_plural]}]}
right:
  variables: &tiers [{name: tier, expression: "object.metadata.?labels.tier.orValue('')"}, {name: oldTier, expression: "oldObject.metadata.?labels.tier.orValue('')"}]
  validations: [{expression: "request.operation == 'CREATE' || variables.tier == variables.oldTier"}]
mistakes:
- policy: {variables: *tiers, validations: [{expression: "variables.tier == variables.oldTier"}]}
- policy: {variables: *tiers, validations: [{expression: "request.operation == 'UPDATE' && variables.tier == variables.oldTier"}]}
- breaks: 1
  policy: {variables: *tiers, validations: [{expression: "request.operation == 'CREATE' || variables.tier != variables.oldTier"}]}
- refused: true
  policy: {variables: *tiers, validations: [{expression: "request.operation == 'CREATE' || tier == oldTier"}]}
requests:
- {do: CREATE $core1 $ns1/$app1, labels: {tier: $tier1}, want: allowed}
- {do: UPDATE $core1 $ns1/$app2, labels: {tier: $tier1}, oldLabels: {tier: $tier2}, want: denied}
- {do: UPDATE $core1 $ns1/$app3, labels: {tier: $tier2, env: $env1}, oldLabels: {tier: $tier2}, want: allowed}
- {do: UPDATE $core1 $ns2/$app4, labels: {env: $env1}, oldLabels: {tier: $tier3, env: $env1}, want: denied}
- {do: CREATE $core1 $ns2/$app5, want: allowed}
