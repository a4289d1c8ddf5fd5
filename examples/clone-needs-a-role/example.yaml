title: Cloning a Secret needs a role
lesson: By default Kyverno may not touch Secrets, so it refuses the policy. One click adds the ClusterRole.
group: Generate and mutate existing
order: 61
expect:
  - {request: 0, policy: copy-pull-secret, rule: clone, outcome: invalid-policy, decision: allowed}
