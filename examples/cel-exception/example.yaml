title: An exception for a CEL policy
lesson: A CEL policy has its own `PolicyException`, which covers every namespace unless its conditions say otherwise.
group: CEL policies
order: 940
expect:
  - {request: 0, policy: two-replicas, rule: "", outcome: excepted}
