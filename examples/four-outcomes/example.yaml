title: One rule, four outcomes
lesson: Only a false precondition leaves a record, a `skip`. A request that is not matched or is excluded leaves none.
group: Start here
order: 2
expect:
  - {request: 0, policy: require-probes, rule: readiness, outcome: applies}
  - {request: 1, policy: require-probes, rule: readiness, outcome: skipped}
  - {request: 2, policy: require-probes, rule: readiness, outcome: excluded}
  - {request: 3, policy: require-probes, rule: readiness, outcome: not-matched}
