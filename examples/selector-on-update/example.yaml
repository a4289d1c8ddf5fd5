title: A selector reads the new object
lesson: An update that removes the label escapes the rule that the label was there for.
group: Match and exclude
order: 6
expect:
  - {request: 0, policy: protect-critical, rule: owner, outcome: not-matched}
