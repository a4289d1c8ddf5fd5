need: A rule checks each $kind1. Requests in `$tools1` and in `kube-system` must get through while Kyverno is down. All else is checked as before.
point: A webhook's selector says what is sent, and your expressions replace the default for `kube-system`. A filter acts only after the call has been made.
forms: [predict, predict, choose]
body: $check1
common: {match: {any: [{resources: {kinds: [$kind1]}}]}}
right:
  cluster: |
    config:
      webhooks:
        namespaceSelector:
          matchExpressions:
          - key: kubernetes.io/metadata.name
            operator: NotIn
            values: [kube-system, $tools1]
mistakes:
- policy:
    cluster: |
      config:
        resourceFiltersIncludeNamespaces: [$tools1]
- breaks: 1
  policy:
    cluster: |
      config:
        webhooks:
          namespaceSelector:
            matchExpressions:
            - key: kubernetes.io/metadata.name
              operator: NotIn
              values: [$tools1]
- breaks: 2
  policy:
    cluster: |
      config:
        webhooks:
          namespaceSelector:
            matchExpressions:
            - key: kubernetes.io/metadata.name
              operator: In
              values: [kube-system, $tools1]
requests:
- {do: CREATE $kind1 $tools1/$app1, by: $user1, want: not-sent}
- {do: CREATE $kind1 kube-system/$app2, by: $user1, want: not-sent}
- {do: CREATE $kind1 $ns1/$app3, by: $tools1/$robot1, want: applies}
- {do: CREATE $kind1 kube-public/$app4, by: $user2, want: filtered}
- {do: UPDATE $kind1 $ns2/$app1, by: $user2, want: applies}
