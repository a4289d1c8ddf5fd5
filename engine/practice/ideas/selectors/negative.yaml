need: "Check each $kind1 unless it is labelled `tier: $tier1`. One with no labels is checked too."
point: "`NotIn` also holds when the label is absent, `DoesNotExist` only then, and `Exists` never then. `selector` reads the object's labels, and `namespaceSelector` its namespace's."
body: $check1
right: {match: {any: [{resources: {kinds: [$kind1], selector: {matchExpressions: [{key: tier, operator: NotIn, values: [$tier1]}]}}}]}}
mistakes:
- breaks: 1
  policy: {match: {any: [{resources: {kinds: [$kind1], selector: {matchExpressions: [{key: tier, operator: DoesNotExist}]}}}]}}
- policy: {match: {any: [{resources: {kinds: [$kind1], selector: {matchExpressions: [{key: tier, operator: Exists}, {key: tier, operator: NotIn, values: [$tier1]}]}}}]}}
- breaks: 2
  policy: {match: {any: [{resources: {kinds: [$kind1], namespaceSelector: {matchExpressions: [{key: tier, operator: NotIn, values: [$tier1]}]}}}]}}
requests:
- {do: CREATE $kind1 $ns1/$app1, want: applies}
- {do: CREATE $kind1 $ns1/$app2, labels: {tier: $tier2}, want: applies}
- {do: CREATE $kind1 $ns1/$app3, labels: {tier: $tier1}, want: spared}
- {do: CREATE $kind1 $ns2/$app4, labels: {tier: $tier1, env: $env1}, want: spared}
