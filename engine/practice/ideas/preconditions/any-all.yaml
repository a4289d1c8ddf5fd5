need: Check each $kind1 that is in neither `$ns1` nor `$ns2`.
point: “Neither” is two `NotEquals` on the same key under `all`, or one `AllNotIn`. Under `any`, one of the two is always true. Check that the key reads the right field, and that the operator exists.
body: $check1
right: {match: {any: [{resources: {kinds: [$kind1]}}]}, preconditions: {all: [{key: "{{ request.namespace }}", operator: NotEquals, value: $ns1}, {key: "{{ request.namespace }}", operator: NotEquals, value: $ns2}]}}
mistakes:
- breaks: 1
  policy: {match: {any: [{resources: {kinds: [$kind1]}}]}, preconditions: {any: [{key: "{{ request.namespace }}", operator: NotEquals, value: $ns1}, {key: "{{ request.namespace }}", operator: NotEquals, value: $ns2}]}}
- breaks: 2
  policy: {match: {any: [{resources: {kinds: [$kind1]}}]}, preconditions: {all: [{key: "{{ request.name }}", operator: NotEquals, value: $ns1}, {key: "{{ request.name }}", operator: NotEquals, value: $ns2}]}}
- refused: true
  policy: {match: {any: [{resources: {kinds: [$kind1]}}]}, preconditions: {all: [{key: "{{ request.namespace }}", operator: NoneOf, value: [$ns1, $ns2]}]}}
requests:
- {do: CREATE $kind1 $ns3/$app1, by: $user1, want: applies}
- {do: CREATE $kind1 $ns1/$app1, by: $user1, want: spared}
- {do: CREATE $kind1 $ns2/$app2, by: $user1, want: spared}
- {do: CREATE $kind1 $ns1-$env1/$app2, by: $user1, want: applies}
