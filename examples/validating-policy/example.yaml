title: A ValidatingPolicy shows its operands
lesson: Each validation is CEL that must be true. The answer gives the values that it read.
group: CEL policies
order: 880
expect:
  - {request: 0, policy: short-jobs, rule: "", outcome: applies, status: fail, decision: denied}
