need: Check each $kind1 that has the annotation `example.com/audit`, whatever its value.
point: "`annotations` reads annotations and `selector` reads labels. Every pair under `annotations` must be there, and `*` is a wildcard in a key or a value."
body: $check1
right: {match: {any: [{resources: {kinds: [$kind1], annotations: {example.com/audit: "*"}}}]}}
mistakes:
- policy: {match: {any: [{resources: {kinds: [$kind1], selector: {matchExpressions: [{key: example.com/audit, operator: Exists}]}}}]}}
- breaks: 1
  policy: {match: {any: [{resources: {kinds: [$kind1], annotations: {example.com/audit: "true"}}}]}}
- breaks: 3
  policy: {match: {any: [{resources: {kinds: [$kind1], annotations: {"example.com/*": "*"}}}]}}
requests:
- {do: CREATE $kind1 $ns1/$app1, annotations: {example.com/audit: "true"}, want: applies}
- {do: CREATE $kind1 $ns1/$app2, annotations: {example.com/audit: weekly}, want: applies}
- {do: CREATE $kind1 $ns1/$app3, labels: {example.com/audit: "true"}, want: spared}
- {do: CREATE $kind1 $ns1/$app4, annotations: {example.com/contact: $user1}, want: spared}
