title: The binding says what happens
lesson: The API server runs a native policy, and the binding’s `validationActions` make it deny or warn.
group: Native admission policies
order: 961
expect:
  - {request: 0, policy: internal, rule: "", outcome: applies, status: fail, decision: denied}
