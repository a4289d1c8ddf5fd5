title: Roles come from bindings
lesson: Kyverno finds a requester's roles in the role bindings, which are in the cluster text.
group: Who is asking
order: 17
expect:
  - {request: 0, policy: protect-secrets, rule: no-deletion, outcome: excluded}
