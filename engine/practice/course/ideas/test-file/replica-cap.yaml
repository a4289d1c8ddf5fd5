need: "Allow each $apps1 at most $count1 replicas, unless it is labelled `tier: $tier1`."
point: Work out the rule's own result first, and then compare. A false precondition is `skip`, a missing key is `error`, and a rule that does not match passes any row.
forms: [rows, expect]
common:
  name: replica-cap
  rule: few-replicas
  match: {any: [{resources: {kinds: [$apps1]}}]}
  preconditions: {all: [{key: "{{ request.object.metadata.labels.tier || '' }}", operator: NotEquals, value: $tier1}]}
right:
  validate: {failureAction: Enforce, pattern: {spec: {replicas: "<=$count1"}}}
mistakes:
- breaks: 1
  policy:
    validate: {failureAction: Enforce, pattern: {spec: {replicas: "<$count1"}}}
- breaks: 2
  policy:
    preconditions: {all: [{key: "{{ request.object.metadata.labels.tier }}", operator: NotEquals, value: $tier1}]}
    validate: {failureAction: Enforce, pattern: {spec: {replicas: "<=$count1"}}}
- breaks: 3
  policy:
    preconditions: {all: [{key: "{{ request.object.metadata.labels.tier || '' }}", operator: Equals, value: $tier1}]}
    validate: {failureAction: Enforce, pattern: {spec: {replicas: "<=$count1"}}}
requests:
- {do: CREATE $apps1 $ns1/$app1, labels: {tier: $tier2}, replicas: 9, want: fail}
- {do: CREATE $apps1 $ns1/$app2, labels: {tier: $tier2}, replicas: $count1, want: pass}
- {do: CREATE $apps1 $ns1/$app3, labels: {app: $app3}, replicas: 1, want: pass}
- {do: CREATE $apps1 $ns1/$app4, labels: {tier: $tier1}, replicas: 12, want: skip}
- {do: CREATE $apps2 $ns1/$app5, labels: {tier: $tier2}, replicas: 10, want: none}
