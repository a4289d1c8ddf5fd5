need: "Report each $readable1 labelled `env: $env1` that has no label `owner`, outside `$ns1`."
point: A rule that matches gives an entry, with `skip` for a false precondition and `error` for a missing key. What is excluded, deleted or denied gives none.
forms: [report]
words: {readable: [ConfigMap, Service, Ingress, Deployment, StatefulSet]} # by default, a Secret gets no report
common: {match: {any: [{resources: {kinds: [$readable1]}}]}, exclude: {any: [{resources: {namespaces: [$ns1]}}]}}
right:
  failureAction: Audit
  preconditions: {all: [{key: "{{ request.object.metadata.labels.env || '' }}", operator: Equals, value: $env1}]}
mistakes:
- breaks: 3
  policy:
    failureAction: Audit
    preconditions: {all: [{key: "{{ request.object.metadata.labels.env }}", operator: Equals, value: $env1}]}
- policy:
    preconditions: {all: [{key: "{{ request.object.metadata.labels.env || '' }}", operator: Equals, value: $env1}]}
requests:
- {do: CREATE $readable1 $ns2/$app1, by: $user1, labels: {env: $env1}, want: reported-fail}
- {do: CREATE $readable1 $ns2/$app2, by: $user1, labels: {env: $env1, owner: $user1}, want: reported-pass}
- {do: CREATE $readable1 $ns3/$app3, by: $user2, labels: {env: $env2}, want: reported-skip}
- {do: CREATE $readable1 $ns3/$app4, by: $user2, labels: {owner: $user2}, want: reported-skip}
- {do: CREATE $readable1 $ns1/$app1, by: $user3, labels: {env: $env1}, want: reported-none}
- {do: SCAN $readable1 $ns2/$app3, labels: {env: $env1}, want: reported-fail}
- {do: DELETE $readable1 $ns2/$app4, by: $user3, labels: {env: $env2}, want: reported-none}
