title: CEL with a parameter
lesson: "`validate.cel` reads `params` from an object in the cluster text, so the class can change there."
group: Does it pass?
order: 41
expect:
  - {request: 0, policy: storage, rule: class, outcome: applies, status: fail, decision: denied}
