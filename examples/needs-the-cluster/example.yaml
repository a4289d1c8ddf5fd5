title: Only the cluster knows
lesson: An `apiCall` has no answer here, so the outcome is `unknown` until you give its value.
group: Preconditions
order: 21
expect:
  - {request: 0, policy: one-load-balancer, rule: limit, outcome: unknown}
