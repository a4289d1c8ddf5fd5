need: Deny `kubectl exec` into any Pod in `$ns1`.
point: "`kubectl exec` is a CONNECT to `Pod/exec`: the parent's kind, in the singular, and then the subresource. A validate rule on it needs `background: false`."
body: restrict-access
right: {background: false, match: {any: [{resources: {kinds: [Pod/exec], namespaces: [$ns1], operations: [CONNECT]}}]}}
mistakes:
- policy: {background: false, match: {any: [{resources: {kinds: [Pods/exec], namespaces: [$ns1], operations: [CONNECT]}}]}}
- policy: {background: false, match: {any: [{resources: {kinds: [Pod/exec], namespaces: [$ns1], operations: [CREATE]}}]}}
- policy: {background: false, match: {any: [{resources: {kinds: [PodExecOptions], namespaces: [$ns1], operations: [CONNECT]}}]}}
- refused: true
  policy: {match: {any: [{resources: {kinds: [Pod/exec], namespaces: [$ns1], operations: [CONNECT]}}]}}
requests:
- {do: CONNECT Pod/exec $ns1/$app1, by: $user1, want: applies}
- {do: CONNECT Pod/exec $ns2/$app1, by: $user1, want: spared}
- {do: CREATE Pod $ns1/$app2, by: $user1, want: spared}
- {do: CONNECT Pod/exec $ns1/$app3, by: $tools1/$robot1, want: applies}
