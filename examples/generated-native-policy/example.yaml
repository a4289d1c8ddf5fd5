title: A generated policy reaches kube-system
lesson: Kyverno makes a native policy of it, which no filter holds back. Set `enabled` to false.
group: Native admission policies
order: 962
expect:
  - {request: 0, policy: internal, rule: "", outcome: applies, status: fail, decision: denied}
