title: A selector turns autogen off
lesson: One `selector`, name or extra kind in any rule stops autogen for the whole policy.
group: Autogen, exceptions and scans
order: 28
expect:
  - {request: 0, policy: pin-images, rule: no-latest, outcome: not-matched}
  - {request: 0, policy: pin-images, rule: owner, outcome: not-matched}
