need: Check each $kind1, except the one named `$app1` in `$ns1`.
point: "Exclude subtracts whatever it matches, however exactly `match` names it. To spare one object, its namespace and its name must both be required: in one entry, or under `exclude.all`."
body: $check1
right: {match: {any: [{resources: {kinds: [$kind1]}}]}, exclude: {all: [{resources: {namespaces: [$ns1]}}, {resources: {names: [$app1]}}]}}
mistakes:
- breaks: 1
  policy: {match: {any: [{resources: {kinds: [$kind1]}}]}, exclude: {any: [{resources: {namespaces: [$ns1]}}, {resources: {names: [$app1]}}]}}
- breaks: 2
  policy: {match: {any: [{resources: {kinds: [$kind1]}}]}, exclude: {any: [{resources: {kinds: [$kind1], names: [$app1]}}]}}
- breaks: 1
  policy: {exclude: {any: [{resources: {namespaces: [$ns1]}}]}, match: {any: [{resources: {kinds: [$kind1]}}, {resources: {kinds: [$kind1], namespaces: [$ns1], names: [$app2]}}]}}
requests:
- {do: CREATE $kind1 $ns1/$app1, by: $user1, want: spared}
- {do: CREATE $kind1 $ns1/$app2, by: $user1, want: applies}
- {do: CREATE $kind1 $ns2/$app1, by: $user1, want: applies}
- {do: UPDATE $kind1 $ns1/$app1, by: $user2, want: spared}
