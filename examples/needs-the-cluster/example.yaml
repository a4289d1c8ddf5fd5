title: Only the cluster knows
lesson: The outcome is `unknown` until the cluster text has what the `apiCall` looks up, or its value.
group: Preconditions
order: 21
expect:
  - {request: 0, policy: one-load-balancer, rule: limit, outcome: unknown}
