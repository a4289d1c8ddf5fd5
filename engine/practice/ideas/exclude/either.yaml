need: Check each $kind1, except those in `$ns1` and except those named `$app1`.
point: Two separate reasons to be spared need two entries under `exclude.any`. In one entry, or under `all`, both must hold. A block cannot have both `any` and `all`.
body: $check1
right: {match: {any: [{resources: {kinds: [$kind1]}}]}, exclude: {any: [{resources: {namespaces: [$ns1]}}, {resources: {names: [$app1]}}]}}
mistakes:
- breaks: 1
  policy: {match: {any: [{resources: {kinds: [$kind1]}}]}, exclude: {any: [{resources: {namespaces: [$ns1], names: [$app1]}}]}}
- breaks: 2
  policy: {match: {any: [{resources: {kinds: [$kind1]}}]}, exclude: {all: [{resources: {namespaces: [$ns1]}}, {resources: {names: [$app1]}}]}}
- refused: true
  policy: {match: {any: [{resources: {kinds: [$kind1]}}]}, exclude: {any: [{resources: {namespaces: [$ns1]}}], all: [{resources: {names: [$app1]}}]}}
requests:
- {do: CREATE $kind1 $ns2/$app2, by: $user1, want: applies}
- {do: CREATE $kind1 $ns1/$app2, by: $user1, want: spared}
- {do: CREATE $kind1 $ns2/$app1, by: $user1, want: spared}
- {do: CREATE $kind1 $ns1/$app1, by: $user1, want: spared}
- {do: CREATE $kind1 $ns3/$app1-v2, by: $user1, want: applies}
