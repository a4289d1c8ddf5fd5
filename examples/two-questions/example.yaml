title: Does it apply, and does it pass?
lesson: Match and exclude choose the request, and then the pattern judges it. Change the type, or move it to `sandbox`.
group: Start here
order: 0
expect:
  - {request: 0, policy: guard, rule: internal, outcome: applies, status: fail, decision: denied}
