title: A narrow match misses a new namespace
lesson: A list of namespaces covers only those on it. Match broadly and exclude narrowly, and tomorrow's is covered too.
group: Match and exclude
order: 5
expect:
  - {request: 0, policy: require-owner, rule: narrow, outcome: not-matched}
  - {request: 0, policy: require-owner, rule: broad, outcome: applies}
