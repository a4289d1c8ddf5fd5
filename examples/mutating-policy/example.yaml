title: A MutatingPolicy changes the object
lesson: An `ApplyConfiguration` is merged into the object. Click its step on the way to see the diff.
group: CEL policies
order: 885
expect:
  - {request: 0, policy: add-team, rule: "", outcome: applies, status: pass, decision: allowed}
