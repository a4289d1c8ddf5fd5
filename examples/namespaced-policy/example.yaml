title: A Policy keeps to its namespace
lesson: A `Policy` never reaches outside its own namespace, whatever its match says.
group: Match and exclude
order: 8
expect:
  - {request: 0, policy: team-a/require-owner, rule: owner, outcome: not-matched}
