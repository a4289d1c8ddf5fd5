need: Check each $kind1, except those that live in `$tools1`, whoever sends them.
point: Only `namespaces` spares what goes into a namespace, whoever sends it. `subjects` is about the sender, and the kind `Namespace` is about the Namespace object itself.
body: $check1
right: {background: false, match: {any: [{resources: {kinds: [$kind1]}}]}, exclude: {any: [{resources: {namespaces: [$tools1]}}]}}
mistakes:
- breaks: 1
  policy: {background: false, match: {any: [{resources: {kinds: [$kind1]}}]}, exclude: {any: [{subjects: [{kind: Group, name: "system:serviceaccounts:$tools1"}]}]}}
- policy: {background: false, match: {any: [{resources: {kinds: [$kind1]}}]}, exclude: {any: [{subjects: [{kind: ServiceAccount, name: $robot1, namespace: $tools1}]}]}}
- policy: {background: false, match: {any: [{resources: {kinds: [$kind1]}}]}, exclude: {any: [{resources: {kinds: [Namespace], names: [$tools1]}}]}}
requests:
- {do: CREATE $kind1 $tools1/$app1, by: $user1, want: spared}
- {do: CREATE $kind1 $ns1/$app2, by: $tools1/$robot1, want: applies}
- {do: CREATE $kind1 $tools1/$app3, by: $ns1/$robot2, want: spared}
- {do: UPDATE $kind1 $ns2/$app2, by: $user2, want: applies}
