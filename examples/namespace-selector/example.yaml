title: Labels of the namespace
lesson: "`namespaceSelector` reads the labels of the namespace, which are in the cluster text, and not those of the object."
group: Match and exclude
order: 7
expect:
  - {request: 0, policy: require-owner, rule: production, outcome: applies}
  - {request: 1, policy: require-owner, rule: production, outcome: not-matched}
