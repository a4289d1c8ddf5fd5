title: kube-system never arrives
lesson: By default the API server does not send it, and Kyverno would drop it too. Covering it takes both changes.
group: Before Kyverno sees it
order: 22
expect:
  - {request: 0, policy: require-owner, rule: owner, outcome: not-sent}
