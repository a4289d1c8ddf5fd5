need: Freeze each $kind1 in `$ns1`. Creating and updating one is denied, but deleting one stays possible.
point: A validate rule gets the `operations` that it lists, out of CREATE, UPDATE, DELETE and CONNECT, in capitals. With none it gets all four, so a `deny` also blocks deletion.
body: change-freeze
right: {match: {any: [{resources: {kinds: [$kind1], namespaces: [$ns1], operations: [CREATE, UPDATE]}}]}}
mistakes:
- breaks: 2
  policy: {match: {any: [{resources: {kinds: [$kind1], namespaces: [$ns1]}}]}}
- breaks: 1
  policy: {match: {any: [{resources: {kinds: [$kind1], namespaces: [$ns1], operations: [CREATE]}}]}}
- refused: true
  policy: {match: {any: [{resources: {kinds: [$kind1], namespaces: [$ns1], operations: [CREATE, PATCH]}}]}}
- refused: true
  policy: {match: {any: [{resources: {kinds: [$kind1], namespaces: [$ns1], operations: [create, update]}}]}}
requests:
- {do: CREATE $kind1 $ns1/$app1, by: $user1, want: applies}
- {do: UPDATE $kind1 $ns1/$app2, by: $user1, want: applies}
- {do: DELETE $kind1 $ns1/$app3, by: $user1, want: spared}
- {do: UPDATE $kind1 $ns2/$app2, by: $user1, want: spared}
