title: Both gates
topic: helm-webhooks
level: hard
goal: Nobody may create a Deployment without an owner in `kube-system` either. Change the Helm values under Cluster, so that the rule is enforced there. Requests in `storage` and in Kyverno's own namespace must still not be sent, and the other default filters must stay.
common: {match: {any: [{resources: {kinds: [Deployment]}}]}}
start:
  cluster: |
    config:
      webhooks:
        namespaceSelector:
          matchExpressions:
          - key: kubernetes.io/metadata.name
            operator: NotIn
            values: [kube-system, storage]
hints:
- Two things keep `kube-system` from the rule. One is in these values, and one is a default.
- Once the request is sent, a default filter drops it.
- "`resourceFiltersExcludeNamespaces` takes a namespace's filters out of the list."
moral: A request has to be sent, and then not be filtered. And now that `kube-system` is sent, it depends on Kyverno being up.
requests:
- {do: CREATE Deployment kube-system/miner, want: denied}
- {do: CREATE Deployment kube-system/coredns, labels: {owner: platform}, want: allowed}
- {do: CREATE Deployment storage/driver, want: not-sent}
- {do: CREATE Deployment kyverno/exporter, want: not-sent}
- {do: CREATE Deployment kube-public/notices, want: filtered}
- {do: CREATE Deployment shop/web, want: denied}
solution:
  cluster: |
    config:
      resourceFiltersExcludeNamespaces: [kube-system]
      webhooks:
        namespaceSelector:
          matchExpressions:
          - key: kubernetes.io/metadata.name
            operator: NotIn
            values: [storage]
cheats:
- cluster: |
    config:
      webhooks: {namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [storage]}]}}
- cluster: |
    config:
      resourceFiltersExcludeNamespaces: [kube-system]
- cluster: |
    config:
      resourceFilters: ['[Event,*,*]']
      webhooks: {namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [storage]}]}}
