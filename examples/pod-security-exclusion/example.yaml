title: Pod Security, with one exclusion
lesson: It spares one capability of one image. Every other control of `baseline` still holds.
group: Does it pass?
order: 40
expect:
  - {request: 0, policy: pod-security, rule: baseline, outcome: applies, status: fail, decision: denied}
