title: 500m is 500 minutes
lesson: Against a bare number, `500m` is read as a duration. Quote the number to compare quantities.
group: Preconditions
order: 19
expect:
  - {request: 0, policy: large-quotas, rule: bare-number, outcome: applies}
  - {request: 0, policy: large-quotas, rule: quoted, outcome: skipped}
