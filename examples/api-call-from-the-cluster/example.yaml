title: An apiCall reads the cluster text
lesson: A plain GET or list is answered from the objects there. Remove one of them, and it passes.
group: Does it pass?
order: 43
expect:
  - {request: 0, policy: quota, rule: two, outcome: applies, status: fail, decision: denied}
