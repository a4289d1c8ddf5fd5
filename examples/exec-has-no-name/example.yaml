title: An exec has no name or labels
lesson: The object of an exec has no metadata, so `names` sees nothing. Ask `request.name` in a precondition.
group: Kinds and operations
order: 11
expect:
  - {request: 0, policy: no-exec-into-databases, rule: by-names, outcome: not-matched}
  - {request: 0, policy: no-exec-into-databases, rule: by-precondition, outcome: applies}
