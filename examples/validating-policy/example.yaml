title: A ValidatingPolicy shows its operands
lesson: Each validation is a CEL expression that must be true. The answer gives the value on each side.
group: CEL policies
order: 880
expect:
  - {request: 0, policy: short-jobs, rule: "", outcome: applies, status: fail, decision: denied}
