need: Check each $kind1 whose label `tier` is `$tier1` or `$tier2`.
point: A selector ANDs its labels and its expressions. Its only OR is among the `values` of one expression, and `Exists` takes any value at all.
body: $check1
right: {match: {any: [{resources: {kinds: [$kind1], selector: {matchExpressions: [{key: tier, operator: In, values: [$tier1, $tier2]}]}}}]}}
mistakes:
- breaks: 0
  policy: {match: {any: [{resources: {kinds: [$kind1], selector: {matchExpressions: [{key: tier, operator: In, values: [$tier1]}, {key: tier, operator: In, values: [$tier2]}]}}}]}}
- breaks: 1
  policy: {match: {any: [{resources: {kinds: [$kind1], selector: {matchLabels: {tier: $tier1}, matchExpressions: [{key: tier, operator: In, values: [$tier2]}]}}}]}}
- breaks: 2
  policy: {match: {any: [{resources: {kinds: [$kind1], selector: {matchExpressions: [{key: tier, operator: Exists}]}}}]}}
requests:
- {do: CREATE $kind1 $ns1/$app1, labels: {tier: $tier1}, want: applies}
- {do: CREATE $kind1 $ns1/$app2, labels: {tier: $tier2, env: $env1}, want: applies}
- {do: CREATE $kind1 $ns1/$app3, labels: {tier: $tier3}, want: spared}
- {do: CREATE $kind1 $ns1/$app4, labels: {role: $tier1}, want: spared}
