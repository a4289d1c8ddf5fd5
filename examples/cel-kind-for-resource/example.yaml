title: A kind where a resource belongs
lesson: A CEL policy names resources, which are plural and in lower case. With a kind, it installs and never selects anything.
group: CEL policies
order: 920
expect:
  - {request: 0, policy: two-replicas, rule: "", outcome: not-matched}
