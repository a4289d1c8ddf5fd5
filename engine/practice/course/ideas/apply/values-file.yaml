need: "Give `kyverno apply` a values file for a rule that reads `limits.data.most` as the most replicas, in namespaces labelled `env: $env1`. `$ns1` is one, and the limit is $count1."
point: In a values file, `namespaceSelector` gives a namespace its labels, and `globalValues` gives a variable by the whole path that the rule reads.
forms: [choose, status]
common:
  name: replica-cap
  rule: within-limit
  match: {any: [{resources: {kinds: [$apps1], namespaceSelector: {matchLabels: {env: $env1}}}}]}
  context: [{name: limits, configMap: {name: limits, namespace: $tools1}}]
  validate: {failureAction: Enforce, pattern: {spec: {replicas: "<={{ limits.data.most }}"}}}
right:
  cluster: |
    apiVersion: cli.kyverno.io/v1alpha1
    kind: Values
    namespaceSelector:
    - {name: $ns1, labels: {env: $env1}}
    globalValues:
      limits.data.most: "$count1"
mistakes:
- policy:
    cluster: |
      apiVersion: cli.kyverno.io/v1alpha1
      kind: Values
      namespaceSelector:
      - {name: $ns1, labels: {env: $env1}}
      globalValues:
        limits.most: "$count1"
- policy:
    cluster: |
      apiVersion: cli.kyverno.io/v1alpha1
      kind: Values
      namespaceSelector:
      - {name: $env1, labels: {env: $ns1}}
      globalValues:
        limits.data.most: "$count1"
- policy:
    cluster: |
      apiVersion: cli.kyverno.io/v1alpha1
      kind: Values
      globalValues:
        namespace.labels.env: $env1
        limits.data.most: "$count1"
requests:
- {do: CREATE $apps1 $ns1/$app1, replicas: $count1, want: pass}
- {do: CREATE $apps1 $ns1/$app2, replicas: 9, want: fail}
- {do: CREATE $apps1 $ns1/$app3, replicas: 1, want: pass}
- {do: CREATE $apps1 $ns2/$app1, replicas: 9, want: none}
