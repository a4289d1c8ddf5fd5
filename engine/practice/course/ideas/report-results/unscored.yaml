need: The label `team` on each $readable1 is advice. Block nothing, and have reports show `warn` where it is missing.
point: Only the annotation `policies.kyverno.io/scored` turns a `fail` into a `warn`. `emitWarning` speaks to the requester, and `Enforce` still denies, which leaves no entry.
forms: [report, report, decide]
words: {readable: [ConfigMap, Service, Ingress, Deployment, StatefulSet]} # by default, a Secret gets no report
body: require-team
common: {match: {any: [{resources: {kinds: [$readable1]}}]}}
right: {failureAction: Audit, annotations: {policies.kyverno.io/scored: "false"}}
mistakes:
- policy: {failureAction: Audit, emitWarning: true}
- policy: {failureAction: Enforce, annotations: {policies.kyverno.io/scored: "false"}}
- policy: {failureAction: Audit, annotations: {policies.kyverno.io/severity: low}}
requests:
- {do: CREATE $readable1 $ns1/$app1, by: $user1, labels: {app: $app1}, want: allowed reported-warn}
- {do: CREATE $readable1 $ns2/$app2, by: $user2, labels: {team: $ns2}, want: allowed reported-pass}
- {do: SCAN $readable1 $ns1/$app3, labels: {owner: $user1}, want: reported-warn}
- {do: SCAN $readable1 $ns2/$app4, labels: {team: $ns2}, want: reported-pass}
