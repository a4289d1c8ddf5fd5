need: Check every $apps1, and no other kind.
point: A kind is `Kind` or `Group/Version/Kind`, singular and in its own letter case. `Version/Kind` is for the core group only, and a `*` in the kind's place takes in its whole group.
body: $check1
right: {match: {any: [{resources: {kinds: [apps/v1/$apps1]}}]}}
mistakes:
- policy: {match: {any: [{resources: {kinds: [apps/$apps1]}}]}}
- policy: {match: {any: [{resources: {kinds: [$apps1_plural]}}]}}
- refused: true
  policy: {match: {any: [{resources: {kinds: [v1/$apps1]}}]}}
- breaks: 2
  policy: {match: {any: [{resources: {kinds: ["apps/v1/*"]}}]}}
requests:
- {do: CREATE $apps1 $ns1/$app1, by: $user1, want: applies}
- {do: UPDATE $apps1 $ns2/$app2, by: $user1, want: applies}
- {do: CREATE $apps2 $ns1/$app3, by: $user1, want: spared}
- {do: CREATE Pod $ns1/$app1, by: $user1, want: spared}
