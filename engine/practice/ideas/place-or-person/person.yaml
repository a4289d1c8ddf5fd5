need: Check each $kind1, except when a ServiceAccount from `$tools1` sends the request, to whichever namespace.
point: "`namespaces` is where the object goes. Where the requester comes from is an identity, so it belongs in `subjects`: the group `system:serviceaccounts:NAMESPACE` is one namespace's accounts."
body: $check1
right: {background: false, match: {any: [{resources: {kinds: [$kind1]}}]}, exclude: {any: [{subjects: [{kind: Group, name: "system:serviceaccounts:$tools1"}]}]}}
mistakes:
- policy: {background: false, match: {any: [{resources: {kinds: [$kind1]}}]}, exclude: {any: [{resources: {namespaces: [$tools1]}}]}}
- breaks: 2
  policy: {background: false, match: {any: [{resources: {kinds: [$kind1]}}]}, exclude: {any: [{subjects: [{kind: Group, name: "system:serviceaccounts"}]}]}}
- policy: {background: false, match: {any: [{resources: {kinds: [$kind1]}}]}, exclude: {any: [{resources: {namespaces: [$tools1]}, subjects: [{kind: Group, name: "system:serviceaccounts:$tools1"}]}]}}
requests:
- {do: CREATE $kind1 $ns1/$app1, by: $tools1/$robot1, want: spared}
- {do: CREATE $kind1 $tools1/$app2, by: $user1, want: applies}
- {do: CREATE $kind1 $ns1/$app1, by: $ns1/$robot1, want: applies}
- {do: UPDATE $kind1 $ns2/$app3, by: $tools1/$robot2, want: spared}
