need: Check each $kind1 unless the ServiceAccount `$tools1/$robot1` sends the request.
point: "One ServiceAccount is a subject of that kind, with a name and a namespace. Its short name is not a `User`, and its namespace's group holds the other accounts too. Identity needs `background: false`."
body: $check1
right: {background: false, match: {any: [{resources: {kinds: [$kind1]}}]}, exclude: {any: [{subjects: [{kind: ServiceAccount, name: $robot1, namespace: $tools1}]}]}}
mistakes:
- refused: true
  policy: {match: {any: [{resources: {kinds: [$kind1]}}]}, exclude: {any: [{subjects: [{kind: ServiceAccount, name: $robot1, namespace: $tools1}]}]}}
- policy: {background: false, match: {any: [{resources: {kinds: [$kind1]}}]}, exclude: {any: [{subjects: [{kind: User, name: $robot1}]}]}}
- breaks: 2
  policy: {background: false, match: {any: [{resources: {kinds: [$kind1]}}]}, exclude: {any: [{subjects: [{kind: Group, name: "system:serviceaccounts:$tools1"}]}]}}
requests:
- {do: CREATE $kind1 $ns1/$app1, by: $tools1/$robot1, want: spared}
- {do: CREATE $kind1 $ns1/$app1, by: $ns1/$robot1, want: applies}
- {do: CREATE $kind1 $ns1/$app2, by: $tools1/$robot2, want: applies}
- {do: UPDATE $kind1 $ns2/$app3, by: $tools1/$robot1, want: spared}
