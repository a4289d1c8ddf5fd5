need: "`kyverno jp query` gives a manifest's tier in lower case for `to_lower(metadata.labels.tier)`. Use that to check each $core1 whose tier is `edge`, in any letter case."
point: From `jp query` to a rule, `request.object` goes before the path, inside any function, and `{{ }}` goes around the whole expression.
forms: [choose]
body: $check1
common:
  match: {any: [{resources: {kinds: [$core1]}}]}
words: {shouted: [EDGE, Edge]}
right:
  preconditions: {all: [{key: "{{ to_lower(request.object.metadata.labels.tier) }}", operator: Equals, value: edge}]}
mistakes:
- policy:
    preconditions: {all: [{key: "{{ to_lower(metadata.labels.tier) }}", operator: Equals, value: edge}]}
- policy:
    preconditions: {all: [{key: "to_lower({{ request.object.metadata.labels.tier }})", operator: Equals, value: edge}]}
- policy:
    preconditions: {all: [{key: "to_lower(request.object.metadata.labels.tier)", operator: Equals, value: edge}]}
- policy:
    preconditions: {all: [{key: "{{ to_lower(request.metadata.labels.tier) }}", operator: Equals, value: edge}]}
requests:
- {do: CREATE $core1 $ns1/$app1, labels: {tier: $shouted1}, want: applies}
- {do: CREATE $core1 $ns1/$app2, labels: {tier: edge}, want: applies}
- {do: CREATE $core1 $ns1/$app3, labels: {tier: batch}, want: skipped}
- {do: CREATE $core2 $ns1/$app1, labels: {tier: edge}, want: spared}
