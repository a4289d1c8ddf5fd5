title: It applies, and nothing is blocked
lesson: "With no `failureAction` the action is Audit: a violation only goes to a report."
group: Autogen, exceptions and scans
order: 31
expect:
  - {request: 0, policy: require-owner, rule: owner, outcome: applies, status: fail, decision: allowed}
