title: One of two patterns is enough
lesson: "`anyPattern` fails only if every pattern does. Either label would let this Service in."
group: Does it pass?
order: 37
expect:
  - {request: 0, policy: contact, rule: either, outcome: applies, status: fail, decision: denied}
