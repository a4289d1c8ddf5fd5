title: The policy does not install
lesson: "A rule that asks who is asking needs `background: false`, because a scan has nobody to ask about."
group: Before Kyverno sees it
order: 25
expect:
  - {request: 0, policy: require-owner, rule: owner, outcome: invalid-policy}
