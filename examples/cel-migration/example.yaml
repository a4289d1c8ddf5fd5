title: A ClusterPolicy and its CEL rewrite
lesson: The two look alike, and differ on DELETE and on wildcards. Compare them in the Coverage tab.
group: CEL policies
order: 950
expect:
  - {request: 0, policy: frozen-old, rule: frozen-settings, outcome: excluded}
  - {request: 0, policy: frozen-new, rule: "", outcome: applies}
  - {request: 1, policy: frozen-old, rule: frozen-settings, outcome: applies}
  - {request: 1, policy: frozen-new, rule: "", outcome: not-matched}
