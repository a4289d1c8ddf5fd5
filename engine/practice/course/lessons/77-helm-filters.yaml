title: Filters in Helm values
competency: helm
summary: "`config.resourceFilters` replaces the default filters. `resourceFiltersInclude…` adds a filter, so Kyverno sees less, and `resourceFiltersExclude…` removes one, so it sees more."
text: |
  The values under `config` become Kyverno's ConfigMap, which it rereads without a restart. Its filters
  hide requests from every policy at once. A filter is `[Kind,namespace,name]`, in quotes, with wildcards.
  `'[*/*,ci,*]'` is everything in `ci`, subresources included.

  Helm merges maps, but replaces lists. If you set `config.resourceFilters`, the defaults for Events, Nodes and
  the system namespaces are gone. So the chart has four values that edit the list. “Include” and “exclude”
  in their names speak of the list of filters, and not of what is checked.

  `excludeGroups`, `excludeUsernames`, `excludeRoles` and `excludeClusterRoles` hide requests by who sends
  them. These are lists too: if you set `excludeGroups`, repeat its default, `system:nodes`.
table:
- ["Under `config`", What it does, Kyverno checks]
- ["`resourceFiltersInclude`", Adds these filters, Less]
- ["`resourceFiltersIncludeNamespaces`", Adds a filter for each namespace, Less]
- ["`resourceFiltersExclude`", "Removes these filters, spelt exactly", More]
- ["`resourceFiltersExcludeNamespaces`", Removes the filters on each namespace, More]
scenario:
  policy: {match: {any: [{resources: {kinds: [ConfigMap, Service]}}]}}
  cluster: |
    config:
      resourceFiltersExcludeNamespaces: [sandbox]
  requests:
  - {do: CREATE ConfigMap sandbox/settings, want: applies denied}
predict:
  ask: The Helm values are under Cluster. The ConfigMap has no owner. What happens?
  answer: The rule applies, and denies it.
  wrong: [Kyverno's filters drop the request., The request is not sent to Kyverno., "The rule applies, and only audits it."]
task:
  goal: Under Cluster, make Kyverno's filters drop every request in `sandbox`. Keep the default filters, and keep checking other namespaces.
  hints: [You want one more filter in the list., Use `resourceFiltersIncludeNamespaces`.]
  requests:
  - {do: CREATE ConfigMap sandbox/settings, want: filtered}
  - {do: CREATE Service sandbox/web, want: filtered}
  - {do: CREATE ConfigMap kube-public/cluster-info, want: filtered}
  - {do: CREATE ConfigMap shop/settings, want: denied}
  - {do: CREATE ConfigMap sandbox-payments/rates, want: denied}
  solutionCluster: |
    config:
      resourceFiltersIncludeNamespaces: [sandbox]
questions:
- id: filters-are-replaced
  ask: Your values set `config.resourceFilters` to the one entry `'[Secret,ci,*]'`. A rule matches Events. What changes for it?
  answer: It starts to run, since the default filters are gone.
  wrong: ["Nothing, since Helm adds your entry to the default list.", "Nothing, since Events are never sent to a webhook.", "It runs only in `ci`, the one namespace in the list."]
  why: Helm replaces a list whole. To add one filter and keep the rest, use `resourceFiltersInclude`.
  scenario:
    policy: {match: {any: [{resources: {kinds: [v1/Event]}}]}}
    cluster: |
      config:
        resourceFilters: ['[Secret,ci,*]']
    requests: [{do: CREATE Event shop/web.17a3, want: applies}]
- id: read-a-filter
  ask: Which request does the filter `[Secret,ci,cache-*]` drop?
  answer: The Secret `cache-go` in `ci`.
  wrong: [The Secret `ci` in `cache-go`., The Secret `token` in `ci`., A Secret that `ci/cache-bot` sends to `shop`.]
  why: The three parts are the kind, the namespace and the name, and all three must fit. A filter says nothing about the requester.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Secret]}}]}}
    cluster: |
      config:
        resourceFiltersInclude: ['[Secret,ci,cache-*]']
    requests:
    - {do: CREATE Secret ci/cache-go, want: filtered}
    - {do: CREATE Secret cache-go/ci, want: applies}
    - {do: CREATE Secret ci/token, want: applies}
    - {do: CREATE Secret shop/token, by: ci/cache-bot, want: applies}
- id: unfilter-a-kind
  ask: A rule on ReplicaSets never fires at admission. Which value, given `'[ReplicaSet,*,*]'`, makes it run?
  answer: "`config.resourceFiltersExclude`"
  wrong: ["`config.resourceFiltersInclude`", "`config.resourceFilters`", "`config.resourceFiltersIncludeNamespaces`"]
  why: That filter is one of the defaults, and has to be taken out of the list.
  scenario:
    policy: {match: {any: [{resources: {kinds: [ReplicaSet]}}]}}
    cluster: |
      config:
        resourceFiltersExclude: ['[ReplicaSet,*,*]']
    requests: [{do: CREATE ReplicaSet shop/web-7d9c, want: applies}]
