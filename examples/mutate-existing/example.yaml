title: One object changes another
lesson: "With `targets`, the request is only the trigger: the patch goes to objects in the cluster text."
group: Generate and mutate existing
order: 62
expect:
  - {request: 0, policy: track-services, rule: routes, outcome: applies, status: pass, decision: allowed}
