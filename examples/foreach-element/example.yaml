title: One verdict for each element
lesson: "`foreach` judges each item of a list as `element`, and one that fails is enough."
group: Does it pass?
order: 39
expect:
  - {request: 0, policy: tls-only, rule: no-plain-ports, outcome: applies, status: fail, decision: denied}
