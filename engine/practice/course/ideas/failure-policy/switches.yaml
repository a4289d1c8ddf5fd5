need: Report each stored $readable1 that has no label `owner`. No request may be sent to Kyverno for this policy's sake.
point: "`admission` is for requests and `background` for scans. Both are on by default, and one must stay on. `Audit` and `Ignore` change what comes of a call, and the call is still made."
forms: [report, predict, choose]
words: {readable: [ConfigMap, Service, Ingress, Deployment, StatefulSet]} # by default, a Secret gets no report
common: {failureAction: Audit, match: {any: [{resources: {kinds: [$readable1]}}]}}
right: {admission: false}
mistakes:
- policy: {background: false}
- breaks: 1
  policy: {webhookConfiguration: {failurePolicy: Ignore}}
- refused: true
  policy: {admission: false, background: false}
requests:
- {do: SCAN $readable1 $ns1/$app1, labels: {app: $app1}, want: reported-fail}
- {do: CREATE $readable1 $ns1/$app2, by: $user1, labels: {app: $app2}, want: not-sent}
- {do: SCAN $readable1 $ns2/$app3, labels: {owner: $user2}, want: reported-pass}
- {do: CREATE $readable1 $ns2/$app4, by: $user2, labels: {owner: $user2}, want: not-sent}
