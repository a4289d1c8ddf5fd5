need: Check each $kind1 that has the same name as its namespace.
point: Variables are refused in `match` and `exclude`. A comparison of two parts of a request goes in a precondition, with each of them in `{{ }}`.
body: $check1
right: {match: {any: [{resources: {kinds: [$kind1]}}]}, preconditions: {all: [{key: "{{ request.object.metadata.name }}", operator: Equals, value: "{{ request.namespace }}"}]}}
mistakes:
- refused: true
  policy: {match: {any: [{resources: {kinds: [$kind1], names: ["{{ request.namespace }}"]}}]}}
- refused: true
  policy: {match: {any: [{resources: {kinds: [$kind1], namespaces: ["{{ request.object.metadata.name }}"]}}]}}
- policy: {match: {any: [{resources: {kinds: [$kind1]}}]}, preconditions: {all: [{key: "{{ request.object.metadata.name }}", operator: Equals, value: request.namespace}]}}
requests:
- {do: CREATE $kind1 $ns1/$ns1, by: $user1, want: applies}
- {do: CREATE $kind1 $ns1/$ns2, by: $user1, want: spared}
- {do: CREATE $kind1 $ns2/$ns2-$app1, by: $user1, want: spared}
- {do: UPDATE $kind1 $ns3/$ns3, by: $user1, want: applies}
