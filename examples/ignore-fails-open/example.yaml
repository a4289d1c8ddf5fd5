title: Under Ignore, an error lets it in
lesson: "`failurePolicy: Ignore` fails open: a rule that cannot be evaluated enforces nothing. Change it to `Fail`."
group: The way of a request
order: 53
expect:
  - {request: 0, policy: no-test-tier, rule: tier, outcome: applies, status: error, decision: allowed}
