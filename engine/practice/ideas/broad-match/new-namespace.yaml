need: Check each $kind1 in every namespace but `$tools1`, including namespaces that are created later.
point: A list of namespaces in `match` misses the next one, and has no way to say “not”. Match broadly, and exclude the few by their exact names.
body: $check1
right: {match: {any: [{resources: {kinds: [$kind1]}}]}, exclude: {any: [{resources: {namespaces: [$tools1]}}]}}
mistakes:
- breaks: 1
  policy: {match: {any: [{resources: {kinds: [$kind1], namespaces: [$ns1, $ns2, $ns3]}}]}}
- breaks: 3
  policy: {match: {any: [{resources: {kinds: [$kind1]}}]}, exclude: {any: [{resources: {namespaces: ["$tools1*"]}}]}}
- policy: {match: {any: [{resources: {kinds: [$kind1], namespaces: ["!$tools1"]}}]}}
requests:
- {do: CREATE $kind1 $ns1/$app1, by: $user1, want: applies}
- {do: CREATE $kind1 $ns1-next/$app1, by: $user1, want: applies}
- {do: CREATE $kind1 $tools1/$app2, by: $user1, want: spared}
- {do: CREATE $kind1 $tools1-demo/$app2, by: $user1, want: applies}
- {do: UPDATE $kind1 $tools1/$app3, by: $user2, want: spared}
