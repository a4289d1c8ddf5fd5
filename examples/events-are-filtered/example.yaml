title: Events never arrive
lesson: The rule is right and the request is sent, but a default entry of `resourceFilters` drops it.
group: Before Kyverno sees it
order: 23
expect:
  - {request: 0, policy: watch-events, rule: owner, outcome: filtered}
