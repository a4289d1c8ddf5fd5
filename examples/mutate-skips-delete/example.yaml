title: A mutate rule is not sent a DELETE
lesson: With no `operations`, a mutate rule gets only CREATE and UPDATE.
group: Before Kyverno sees it
order: 26
expect:
  - {request: 0, policy: add-owner, rule: label, outcome: not-sent}
