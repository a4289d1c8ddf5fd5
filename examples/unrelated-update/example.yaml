title: An unrelated UPDATE is caught
lesson: "A rule meant for creation also gets every later edit, unless it lists `operations: [CREATE]`."
group: Kinds and operations
order: 13
expect:
  - {request: 0, policy: no-new-claims, rule: no-operations, outcome: applies}
  - {request: 0, policy: no-new-claims, rule: create-only, outcome: not-matched}
