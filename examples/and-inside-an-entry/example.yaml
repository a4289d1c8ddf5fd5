title: AND between fields, OR in a list
lesson: Every field of an entry must hold, and one item of each list is enough.
group: Match and exclude
order: 4
expect:
  - {request: 0, policy: require-owner, rule: owner, outcome: not-matched}
