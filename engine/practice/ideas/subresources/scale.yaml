need: Deny `kubectl scale` on any $apps1 in `$ns1`. Other kinds may still be scaled.
point: "`kubectl scale` is a request for `Kind/scale`, which neither the parent kind nor a bare `Scale` matches. `*/scale` is every kind's. A validate rule on it needs `background: false`."
body: change-freeze
right: {background: false, match: {any: [{resources: {kinds: [$apps1/scale], namespaces: [$ns1]}}]}}
mistakes:
- policy: {background: false, match: {any: [{resources: {kinds: [$apps1], namespaces: [$ns1], operations: [UPDATE]}}]}}
- policy: {background: false, match: {any: [{resources: {kinds: [Scale], namespaces: [$ns1]}}]}}
- breaks: 1
  policy: {background: false, match: {any: [{resources: {kinds: ["*/scale"], namespaces: [$ns1]}}]}}
- refused: true
  policy: {match: {any: [{resources: {kinds: [$apps1/scale], namespaces: [$ns1]}}]}}
requests:
- {do: UPDATE $apps1/scale $ns1/$app1, by: $user1, replicas: $count1, want: applies}
- {do: UPDATE $apps2/scale $ns1/$app2, by: $user1, replicas: $count1, want: spared}
- {do: UPDATE $apps1 $ns1/$app1, by: $user1, replicas: $count2, want: spared}
- {do: UPDATE $apps1/scale $ns1/$app3, by: $tools1/$robot1, replicas: $count2, want: applies}
