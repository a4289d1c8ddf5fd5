title: A condition that fits nothing skips
lesson: "`( )` picks the items that the rest of the pattern is about. Change the image to `postgres:17`, and it fails."
group: Does it pass?
order: 36
expect:
  - {request: 0, policy: databases, rule: memory-limit, outcome: applies, status: skip, decision: allowed}
