need: An exception in `policy-exceptions` waives the label `owner` for each $readable1 in `$ns1`. It should count at admission and in scans.
point: Each controller reads only its own flags. `features` reaches them all, and a controller's `featuresOverride` or `extraArgs` reaches that one.
forms: [report, decide, choose]
words: {readable: [ConfigMap, Service, Ingress, Deployment, StatefulSet]} # by default, a Secret gets no report
common:
  match: {any: [{resources: {kinds: [$readable1]}}]}
  exception: {exceptions: [{policyName: require-owner, ruleNames: [check-owner]}], match: {any: [{resources: {kinds: [$readable1], namespaces: [$ns1]}}]}}
right:
  cluster: |
    features:
      policyExceptions:
        enabled: true
        namespace: policy-exceptions
mistakes:
- breaks: 1
  policy:
    cluster: |
      admissionController:
        container:
          extraArgs:
            enablePolicyException: true
            exceptionNamespace: policy-exceptions
- policy:
    cluster: |
      reportsController:
        extraArgs:
          enablePolicyException: true
          exceptionNamespace: policy-exceptions
- policy:
    cluster: |
      backgroundController:
        featuresOverride:
          policyExceptions:
            enabled: true
            namespace: policy-exceptions
requests:
- {do: CREATE $readable1 $ns1/$app1, by: $user1, labels: {app: $app1}, want: allowed}
- {do: SCAN $readable1 $ns1/$app2, labels: {app: $app2}, want: reported-skip}
- {do: CREATE $readable1 $ns2/$app3, by: $user2, labels: {app: $app3}, want: denied}
- {do: SCAN $readable1 $ns2/$app4, labels: {app: $app4}, want: reported-fail}
