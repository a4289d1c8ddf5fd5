need: A rule requires the label `owner` on each $core1. With Helm values, hide all of `$ns1` from Kyverno's policies, and keep the default filters.
point: "`…Include…` adds filters, and `…Exclude…` takes them away. `resourceFilters` itself replaces the defaults, such as that for `kube-public`. A filter is kind, namespace, name."
forms: [predict, denied, choose]
common: {match: {any: [{resources: {kinds: [$core1]}}]}}
right:
  cluster: |
    config:
      resourceFiltersIncludeNamespaces: [$ns1]
mistakes:
- policy:
    cluster: |
      config:
        resourceFiltersExcludeNamespaces: [$ns1]
- breaks: 1
  policy:
    cluster: |
      config:
        resourceFilters: ['[*/*,$ns1,*]']
- policy:
    cluster: |
      config:
        resourceFiltersInclude: ['[*/*,*,$ns1]']
requests:
- {do: CREATE $core1 $ns1/$app1, by: $user1, labels: {app: $app1}, want: filtered}
- {do: CREATE $core1 kube-public/$app2, by: $user1, labels: {app: $app2}, want: filtered}
- {do: CREATE $core1 $ns2/$app3, by: $ns1/$robot1, labels: {app: $app3}, want: denied}
- {do: CREATE $core1 $ns1-$env1/$app4, by: $user2, labels: {app: $app4}, want: denied}
- {do: CREATE $core1 $ns2/$ns1, by: $user2, labels: {app: $app1}, want: denied}
