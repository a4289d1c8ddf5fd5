title: kubectl scale goes around the guardrail
lesson: Scaling is a request for the subresource `Deployment/scale`, which a rule on `Deployment` never sees.
group: Kinds and operations
order: 10
expect:
  - {request: 0, policy: require-probes, rule: readiness, outcome: not-matched}
