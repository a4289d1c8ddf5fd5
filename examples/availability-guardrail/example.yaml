title: The availability guardrail
lesson: Match selects, exclude subtracts, and preconditions have the last word. Change who asks, or the replicas.
group: Start here
order: 1
expect:
  - {request: 0, policy: require-probes, rule: readiness, outcome: excluded}
