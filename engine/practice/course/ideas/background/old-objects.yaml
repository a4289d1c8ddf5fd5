need: Deny a new $readable1 that has no label `team`, and report those that are already in the cluster.
point: A scan reports a stored violation as `fail`, even under `Enforce`. It needs `background` on, and a rule that a `CREATE` would match.
forms: [report]
words: {readable: [ConfigMap, Service, Ingress, Deployment, StatefulSet]} # by default, a Secret gets no report
body: require-team
right: {match: {any: [{resources: {kinds: [$readable1], operations: [CREATE, UPDATE]}}]}}
mistakes:
- policy: {background: false, match: {any: [{resources: {kinds: [$readable1], operations: [CREATE, UPDATE]}}]}}
- policy: {match: {any: [{resources: {kinds: [$readable1], operations: [UPDATE]}}]}}
requests:
- {do: SCAN $readable1 $ns1/$app1, labels: {app: $app1}, want: reported-fail}
- {do: SCAN $readable1 $ns2/$app2, labels: {team: $ns2}, want: reported-pass}
- {do: SCAN $readable1 kube-system/$app3, labels: {app: $app3}, want: reported-fail}
- {do: CREATE $readable1 $ns1/$app4, by: $user1, labels: {app: $app4}, want: denied reported-none}
