need: "Deny a new $core1 whose label `tier` is `$tier1`. One without the label counts as `$tier2`, and gets in. The rule denies when `{{ tier }}` equals `$tier1`."
point: In a `variable` entry, `jmesPath` is an expression, but a `value` without braces is plain text. If the path finds nothing, the entry is its `default`, or an error if it has none.
forms: [decide, status, denied, choose]
common:
  name: closed-tier
  rule: check-tier
  match: {any: [{resources: {kinds: [$core1], operations: [CREATE]}}]}
  validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ tier }}", operator: Equals, value: $tier1}]}}}
right: {context: [{name: tier, variable: {jmesPath: request.object.metadata.labels.tier, default: $tier2}}]}
mistakes:
- breaks: 2
  policy: {context: [{name: tier, variable: {jmesPath: request.object.metadata.labels.tier}}]}
- policy: {context: [{name: tier, variable: {value: request.object.metadata.labels.tier}}]}
- policy: {context: [{name: tier, variable: {jmesPath: request.metadata.labels.tier, default: $tier2}}]}
requests:
- {do: CREATE $core1 $ns1/$app1, labels: {tier: $tier1}, want: denied}
- {do: CREATE $core1 $ns1/$app2, labels: {tier: $tier3}, want: allowed}
- {do: CREATE $core1 $ns1/$app3, labels: {env: $env1}, want: allowed}
- {do: CREATE $core1 $ns2/$app4, want: allowed}
- {do: CREATE $core1 $ns2/$app5, labels: {tier: $tier1, env: $env2}, want: denied}
