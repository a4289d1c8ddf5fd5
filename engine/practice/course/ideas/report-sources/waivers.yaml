need: The rule `check-owner` of `require-owner` audits each $readable1. Waive it in `$ns1`, so that the reports there show that it was waived.
point: An exception and a false precondition each leave a `skip`. An `exclude` leaves no entry, and a resource filter, by default, does not even stop a scan.
forms: [report]
words: {readable: [ConfigMap, Service, Ingress, Deployment, StatefulSet]} # by default, a Secret gets no report
common: {failureAction: Audit, match: {any: [{resources: {kinds: [$readable1]}}]}}
right:
  exception: {exceptions: [{policyName: require-owner, ruleNames: [check-owner]}], match: {any: [{resources: {kinds: [$readable1], namespaces: [$ns1]}}]}}
mistakes:
- policy: {exclude: {any: [{resources: {namespaces: [$ns1]}}]}}
- policy:
    cluster: |
      config:
        resourceFiltersIncludeNamespaces: [$ns1]
- breaks: 2
  policy: {preconditions: {all: [{key: "{{ request.object.metadata.namespace }}", operator: Equals, value: $ns1}]}}
requests:
- {do: SCAN $readable1 $ns1/$app1, labels: {app: $app1}, want: reported-skip}
- {do: CREATE $readable1 $ns1/$app2, by: $user1, labels: {app: $app2}, want: reported-skip}
- {do: SCAN $readable1 $ns2/$app3, labels: {app: $app3}, want: reported-fail}
- {do: SCAN $readable1 $ns1/$app4, labels: {owner: $user2}, want: reported-skip}
- {do: CREATE $readable1 $ns2/$app1, by: $user2, labels: {owner: $user2}, want: reported-pass}
