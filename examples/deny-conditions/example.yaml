title: Deny says what is forbidden
lesson: "A pattern describes what is allowed. `deny` is the other way round: the object fails when the conditions hold."
group: Does it pass?
order: 38
expect:
  - {request: 0, policy: internal-services, rule: type, outcome: applies, status: fail, decision: denied}
