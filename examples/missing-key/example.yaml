title: A missing key is an error
lesson: A variable that finds nothing is an error, not false, and under Enforce it blocks. A default with `||` avoids it.
group: Preconditions
order: 18
expect:
  - {request: 0, policy: critical-needs-owner, rule: unguarded, outcome: error}
  - {request: 0, policy: critical-needs-owner, rule: with-default, outcome: skipped}
