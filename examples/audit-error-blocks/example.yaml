title: An Audit rule that blocks
lesson: With `matchConditions` a policy has its own webhook, where even an Audit error denies the request.
group: The way of a request
order: 52
expect:
  - {request: 0, policy: no-test-tier, rule: tier, outcome: applies, status: error, decision: denied}
