title: Your own Helm values
lesson: "Paste your installation's values or its ConfigMap into the cluster text: they can drop what the defaults let through."
group: Before Kyverno sees it
order: 24
expect:
  - {request: 0, policy: require-owner, rule: owner, outcome: filtered}
