title: A rule against the latest tag
lesson: An image with no tag is `latest` too, so the pattern also asks for a tag. Kyverno names only the first failure.
group: Does it pass?
order: 34
expect:
  - {request: 0, policy: pin-images, rule: no-latest, outcome: applies, status: fail, decision: denied}
