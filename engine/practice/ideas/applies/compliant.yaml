need: Require the label `owner` on each $kind1 in `$ns1`.
point: The selection alone decides whether a rule applies. Passing the check does not put an object out of its reach, and failing it does not bring one in.
body: require-owner
right: {match: {any: [{resources: {kinds: [$kind1], namespaces: [$ns1]}}]}}
mistakes:
- breaks: 1
  policy: {match: {any: [{resources: {kinds: [$kind1], namespaces: [$ns1], selector: {matchExpressions: [{key: owner, operator: Exists}]}}}]}}
- breaks: 2
  policy: {match: {any: [{resources: {kinds: [$kind1]}}]}}
- policy: {match: {any: [{resources: {kinds: [$kind1], names: [$ns1]}}]}}
requests:
- {do: CREATE $kind1 $ns1/$app1, labels: {owner: $user1}, want: applies}
- {do: CREATE $kind1 $ns1/$app2, want: applies}
- {do: CREATE $kind1 $ns2/$app3, want: spared}
- {do: CREATE $kind2 $ns1/$app4, want: spared}
