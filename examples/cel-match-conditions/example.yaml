title: Inside a match condition
lesson: The API server evaluates `matchConditions` before it calls Kyverno. Change the tier to `frontend`, and the policy applies.
group: CEL policies
order: 900
expect:
  - {request: 0, policy: two-replicas, rule: "", outcome: skipped}
