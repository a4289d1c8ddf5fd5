need: Check each $kind1 in the namespace `$ns1`, and nowhere else.
point: A `Policy` reaches the namespace that it is in, and no other. A `ClusterPolicy` reaches every namespace that its `namespaces` cover.
body: $check1
right: {namespace: $ns1, match: {any: [{resources: {kinds: [$kind1]}}]}}
mistakes:
- policy: {namespace: $ns2, match: {any: [{resources: {kinds: [$kind1]}}]}}
- breaks: 1
  policy: {match: {any: [{resources: {kinds: [$kind1], namespaces: ["$ns1*"]}}]}}
requests:
- {do: CREATE $kind1 $ns1/$app1, by: $user1, want: applies}
- {do: CREATE $kind1 $ns1-$env1/$app1, by: $user1, want: spared}
- {do: CREATE $kind1 $ns2/$app2, by: $ns1/$robot1, want: spared}
- {do: UPDATE $kind1 $ns1/$app3, by: $ns2/$robot1, want: applies}
