title: A list in a ConfigMap
lesson: A `configMap` context entry reads the cluster text, so an exemption can change without the policy.
group: Preconditions
order: 20
expect:
  - {request: 0, policy: require-owner, rule: owner, outcome: skipped}
