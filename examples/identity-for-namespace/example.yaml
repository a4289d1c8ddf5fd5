title: An identity where a namespace was meant
lesson: Excluding the ServiceAccounts of `monitoring` spares them everywhere, and spares nobody else in `monitoring`.
group: Who is asking
order: 15
expect:
  - {request: 0, policy: require-owner, rule: owner, outcome: applies}
  - {request: 1, policy: require-owner, rule: owner, outcome: excluded}
