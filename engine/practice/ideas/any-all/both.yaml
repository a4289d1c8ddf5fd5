need: Check a $apps1 only when it is in `$ns1` and its name starts with `$app1-`.
point: To ask for two things at once, put both under `all`, or in one entry. Under `any`, one entry is enough. The direct form cannot stand beside either.
body: $check1
right: {match: {all: [{resources: {kinds: [$apps1], namespaces: [$ns1]}}, {resources: {kinds: [$apps1], names: ["$app1-*"]}}]}}
mistakes:
- breaks: 1
  policy: {match: {any: [{resources: {kinds: [$apps1], namespaces: [$ns1]}}, {resources: {kinds: [$apps1], names: ["$app1-*"]}}]}}
- breaks: 2
  policy: {match: {all: [{resources: {kinds: [$apps1]}}, {resources: {kinds: [$apps1], names: ["$app1-*"]}}]}}
- refused: true
  policy: {match: {resources: {kinds: [$apps1], namespaces: [$ns1]}, all: [{resources: {kinds: [$apps1], names: ["$app1-*"]}}]}}
requests:
- {do: CREATE $apps1 $ns1/$app1-blue, by: $user1, want: applies}
- {do: CREATE $apps1 $ns1/$app2-blue, by: $user1, want: spared}
- {do: CREATE $apps1 $ns2/$app1-green, by: $user1, want: spared}
- {do: UPDATE $apps1 $ns1/$app1-green, by: $user1, want: applies}
