need: Check every $kind1 in the cluster, and also every $kind2 in `$ns1`.
point: Entries under `any` are alternatives, each with its own kinds and namespaces. Entries under `all` must hold for one and the same request. A block cannot have both.
body: $check1
right: {match: {any: [{resources: {kinds: [$kind1]}}, {resources: {kinds: [$kind2], namespaces: [$ns1]}}]}}
mistakes:
- breaks: 1
  policy: {match: {all: [{resources: {kinds: [$kind1]}}, {resources: {kinds: [$kind2], namespaces: [$ns1]}}]}}
- breaks: 0
  policy: {match: {any: [{resources: {kinds: [$kind1, $kind2], namespaces: [$ns1]}}]}}
- breaks: 2
  policy: {match: {any: [{resources: {kinds: [$kind1, $kind2]}}, {resources: {kinds: [$kind2], namespaces: [$ns1]}}]}}
- refused: true
  policy: {match: {any: [{resources: {kinds: [$kind1]}}], all: [{resources: {kinds: [$kind2], namespaces: [$ns1]}}]}}
requests:
- {do: CREATE $kind1 $ns2/$app1, by: $user1, want: applies}
- {do: CREATE $kind2 $ns1/$app2, by: $user1, want: applies}
- {do: CREATE $kind2 $ns2/$app1, by: $user1, want: spared}
- {do: CREATE $kind3 $ns1/$app2, by: $user1, want: spared}
