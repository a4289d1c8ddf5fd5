title: Any or all
lesson: One entry under `any` is enough. Under `all`, every entry must hold.
group: Match and exclude
order: 3
expect:
  - {request: 0, policy: require-owner, rule: either, outcome: applies}
  - {request: 0, policy: require-owner, rule: both, outcome: not-matched}
