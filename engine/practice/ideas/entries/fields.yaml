need: Check each $kind1 and each $kind2, but only in `$ns1` and `$ns2`.
point: Inside one entry the fields are ANDed, and the values of `kinds` or `namespaces` (both plural) are ORed. Each entry is read alone, and `any` or `all` then joins them.
body: $check1
right: {match: {any: [{resources: {kinds: [$kind1, $kind2], namespaces: [$ns1, $ns2]}}]}}
mistakes:
- breaks: 0
  policy: {match: {any: [{resources: {kinds: [$kind1], namespaces: [$ns1]}}, {resources: {kinds: [$kind2], namespaces: [$ns2]}}]}}
- breaks: 1
  policy: {match: {all: [{resources: {kinds: [$kind1, $kind2], namespaces: [$ns1]}}, {resources: {kinds: [$kind1, $kind2], namespaces: [$ns2]}}]}}
- breaks: 2
  policy: {match: {any: [{resources: {kinds: [$kind1]}}, {resources: {kinds: [$kind2], namespaces: [$ns1, $ns2]}}]}}
- refused: true
  policy: {match: {any: [{resources: {kinds: [$kind1, $kind2], namespace: [$ns1, $ns2]}}]}}
requests:
- {do: CREATE $kind1 $ns2/$app1, by: $user1, want: applies}
- {do: CREATE $kind2 $ns1/$app1, by: $user1, want: applies}
- {do: CREATE $kind1 $ns3/$app2, by: $user1, want: spared}
- {do: CREATE $kind3 $ns1/$app2, by: $user1, want: spared}
