title: A scan ignores the filters
lesson: A background scan needs no webhook, so it reports on `kube-system` although admission never sees it.
group: Autogen, exceptions and scans
order: 30
expect:
  - {request: 0, policy: require-owner, rule: owner, outcome: applies}
