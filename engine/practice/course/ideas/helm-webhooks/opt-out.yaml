need: "A rule requires the label `owner` on each $kind1. Namespaces labelled `policies: $off1` are not to be sent to Kyverno. No object may opt out by itself."
point: "`namespaceSelector` reads the namespace's labels, and `objectSelector` the object's own. Each says what is sent, and `NotIn` also holds where the label is absent."
forms: [decide, denied]
words: {"off": [ignore, exempt, disabled]}
common: {match: {any: [{resources: {kinds: [$kind1]}}]}}
right:
  cluster: |
    config:
      webhooks:
        namespaceSelector:
          matchExpressions:
          - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}
          - {key: policies, operator: NotIn, values: [$off1]}
mistakes:
- breaks: 1
  policy:
    cluster: |
      config:
        webhooks:
          objectSelector:
            matchExpressions:
            - {key: policies, operator: NotIn, values: [$off1]}
- policy:
    cluster: |
      config:
        webhooks:
          namespaceSelector:
            matchLabels: {policies: $off1}
requests:
- {do: CREATE $kind1 $ns1/$app1, by: $user1, labels: {app: $app1}, namespaceLabels: {policies: $off1}, want: allowed}
- {do: CREATE $kind1 $ns2/$app2, by: $user1, labels: {policies: $off1}, namespaceLabels: {env: $env1}, want: denied}
- {do: CREATE $kind1 $ns3/$app3, by: $user2, labels: {app: $app3}, namespaceLabels: {policies: strict}, want: denied}
- {do: CREATE $kind1 $ns2/$app4, by: $user2, labels: {owner: $user2}, namespaceLabels: {env: $env1}, want: allowed}
- {do: CREATE $kind1 $ns2/$app1, by: $user3, labels: {app: $app1}, namespaceLabels: {env: $env1}, want: denied}
