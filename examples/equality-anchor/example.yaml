title: It passes, and nothing was checked
lesson: "`=( )` means “if it is there”. This container has no `securityContext`, so the Pod passes and may run as root."
group: Does it pass?
order: 35
expect:
  - {request: 0, policy: no-root, rule: non-root, outcome: applies, status: pass, decision: allowed}
