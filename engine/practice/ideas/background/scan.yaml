need: Check each $kind1 outside `$ns1`, both when it is written and when it is already in the cluster.
point: "`background` turns scans on or off, and `admission` does the same for requests. A scan counts as a CREATE by nobody, and by default ignores the resource filters and may not read Secrets."
body: $check1
right: {background: true, match: {any: [{resources: {kinds: [$kind1], operations: [CREATE, UPDATE]}}]}, exclude: {any: [{resources: {namespaces: [$ns1]}}]}}
mistakes:
- policy: {background: false, match: {any: [{resources: {kinds: [$kind1], operations: [CREATE, UPDATE]}}]}, exclude: {any: [{resources: {namespaces: [$ns1]}}]}}
- policy: {background: true, match: {any: [{resources: {kinds: [$kind1], operations: [UPDATE]}}]}, exclude: {any: [{resources: {namespaces: [$ns1]}}]}}
- breaks: 2
  policy: {admission: false, match: {any: [{resources: {kinds: [$kind1], operations: [CREATE, UPDATE]}}]}, exclude: {any: [{resources: {namespaces: [$ns1]}}]}}
requests:
- {do: SCAN $kind1 $ns2/$app1, want: applies}
- {do: SCAN $kind1 $ns1/$app2, want: spared}
- {do: UPDATE $kind1 $ns2/$app1, by: $user1, want: applies}
- {do: SCAN $kind1 kube-system/$app3, want: applies}
- {do: CREATE $kind1 $ns1/$app4, by: $user1, want: spared}
