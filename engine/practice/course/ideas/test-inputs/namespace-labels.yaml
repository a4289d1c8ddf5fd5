need: "Check the label `owner` of each $core1 in a namespace labelled `env: $env1`, which `$ns1` is."
point: A test knows a namespace's labels only from `namespaceSelector` in its values. Where they do not fit, the rule has no result, and any row passes.
forms: [rows, expect]
common:
  match: {any: [{resources: {kinds: [$core1], namespaceSelector: {matchLabels: {env: $env1}}}}]}
right:
  cluster: |
    apiVersion: cli.kyverno.io/v1alpha1
    kind: Values
    namespaceSelector:
    - {name: $ns1, labels: {env: $env1}}
    - {name: $ns2, labels: {env: $env2}}
mistakes:
- breaks: 0
  policy:
    cluster: |
      apiVersion: cli.kyverno.io/v1alpha1
      kind: Values
      namespaceSelector:
      - {name: $ns1, labels: {env: $env2}}
      - {name: $ns2, labels: {env: $env1}}
- breaks: 2
  policy:
    cluster: |
      apiVersion: cli.kyverno.io/v1alpha1
      kind: Values
      namespaceSelector:
      - {name: $ns1, labels: {env: $env1}}
      - {name: $ns2, labels: {env: $env1}}
requests:
- {do: CREATE $core1 $ns1/$app1, labels: {app: $app1}, want: fail}
- {do: CREATE $core1 $ns1/$app2, labels: {owner: $user1}, want: pass}
- {do: CREATE $core1 $ns2/$app3, labels: {env: $env1}, want: none}
- {do: CREATE $core1 $ns2/$app4, labels: {owner: $user2}, want: none}
