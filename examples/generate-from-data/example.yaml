title: A new namespace gets a NetworkPolicy
lesson: A generate rule never blocks. Its object is created once the request is in.
group: Generate and mutate existing
order: 60
expect:
  - {request: 0, policy: isolate, rule: ingress, outcome: applies, status: pass, decision: allowed}
