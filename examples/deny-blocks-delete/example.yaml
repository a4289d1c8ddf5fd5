title: A deny with no operations blocks DELETE
lesson: A validate rule that lists no `operations` gets all four, so what it forbids cannot be deleted either.
group: Kinds and operations
order: 12
expect:
  - {request: 0, policy: no-load-balancers, rule: deny, outcome: applies}
