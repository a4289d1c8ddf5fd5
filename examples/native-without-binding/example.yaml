title: No binding, no effect
lesson: A `ValidatingAdmissionPolicy` does nothing until a binding names it.
group: Native admission policies
order: 960
expect:
  - {request: 0, policy: internal, rule: "", outcome: not-sent, decision: allowed}
