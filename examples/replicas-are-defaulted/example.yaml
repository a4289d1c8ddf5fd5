title: The API server fills in replicas
lesson: Defaults come before every rule, so a precondition reads 1 where the manifest gives no replicas.
group: The way of a request
order: 51
expect:
  - {request: 0, policy: spread-replicas, rule: spread, outcome: skipped, decision: allowed}
