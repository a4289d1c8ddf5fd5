title: A namespace where an identity was meant
lesson: Excluding the namespace `argocd` spares what is in it, not what Argo CD creates elsewhere.
group: Who is asking
order: 14
expect:
  - {request: 0, policy: require-owner, rule: owner, outcome: applies}
