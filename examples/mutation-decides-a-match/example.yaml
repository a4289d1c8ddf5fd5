title: A mutation decides a match
lesson: Mutations run first, so a later rule can select on a label that the request never had.
group: The way of a request
order: 50
expect:
  - {request: 0, policy: tag, rule: add-tier, outcome: applies, status: pass}
  - {request: 0, policy: guard, rule: owner, outcome: applies, status: fail, decision: denied}
