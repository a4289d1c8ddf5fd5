need: Check a $core1 in `$ns1` when the requester holds the Role `editor` of `$ns1`.
point: A Role goes in `roles`, as `namespace:name`, and not in `clusterRoles`. It says who is asking, not where the object is, and in `match` it cannot stand alone.
body: $check1
right: {background: false, match: {any: [{resources: {kinds: [$core1], namespaces: [$ns1]}, roles: ["$ns1:editor"]}]}}
mistakes:
- breaks: 1
  policy: {background: false, match: {any: [{resources: {kinds: [$core1]}, roles: ["$ns1:editor"]}]}}
- refused: true
  policy: {background: false, match: {any: [{resources: {kinds: [$core1], namespaces: [$ns1]}, roles: [editor]}]}}
- refused: true
  policy: {background: false, match: {all: [{resources: {kinds: [$core1], namespaces: [$ns1]}}, {roles: ["$ns1:editor"]}]}}
- policy: {background: false, match: {any: [{resources: {kinds: [$core1], namespaces: [$ns1]}, clusterRoles: [editor]}]}}
requests:
- {do: CREATE $core1 $ns1/$app1, by: $user1, roles: [$ns1:editor], want: applies}
- {do: CREATE $core1 $ns2/$app1, by: $user1, roles: [$ns1:editor], want: spared}
- {do: CREATE $core1 $ns1/$app2, by: $user2, roles: [$ns2:editor], want: spared}
- {do: UPDATE $core1 $ns1/$app2, by: $user3, roles: [$ns2:viewer, $ns1:editor], want: applies}
