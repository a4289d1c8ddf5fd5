need: A rule audits each $readable1 for the label `owner`. Scans should leave out what the resource filters list, such as `kube-system`, and report the rest.
point: The reports controller scans, so only its flags count. `skipResourceFilters` is true by default, which means that scans ignore the filters.
forms: [report, choose]
words: {readable: [ConfigMap, Service, Ingress, Deployment, StatefulSet]} # by default, a Secret gets no report
common: {failureAction: Audit, match: {any: [{resources: {kinds: [$readable1]}}]}}
right:
  cluster: |
    features:
      backgroundScan:
        skipResourceFilters: false
mistakes:
- policy:
    cluster: |
      features:
        backgroundScan:
          skipResourceFilters: true
- breaks: 1
  policy:
    cluster: |
      features:
        backgroundScan:
          enabled: false
- policy:
    cluster: |
      backgroundController:
        featuresOverride:
          backgroundScan:
            skipResourceFilters: false
requests:
- {do: SCAN $readable1 kube-system/$app1, labels: {app: $app1}, want: reported-none}
- {do: SCAN $readable1 $ns1/$app2, labels: {app: $app2}, want: reported-fail}
- {do: SCAN $readable1 kube-public/$app3, labels: {owner: $user1}, want: reported-none}
- {do: SCAN $readable1 $ns2/$app4, labels: {owner: $user2}, want: reported-pass}
- {do: CREATE $readable1 $ns1/$app1, by: $user1, labels: {app: $app1}, want: reported-fail}
