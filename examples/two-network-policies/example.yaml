title: Two kinds named NetworkPolicy
lesson: A bare kind selects every API group that serves it. Write the group and version to mean one.
group: Kinds and operations
order: 9
expect:
  - {request: 0, policy: require-owner, rule: any-group, outcome: applies}
  - {request: 0, policy: require-owner, rule: kubernetes-only, outcome: not-matched}
