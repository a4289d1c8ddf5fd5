title: An exception that nothing reads
lesson: The chart leaves PolicyExceptions off. Kyverno accepts this one, and ignores it.
group: Autogen, exceptions and scans
order: 32
expect:
  - {request: 0, policy: internal-only, rule: no-load-balancer, outcome: applies}
