title: Which images are verified
lesson: "`imageReferences` is a second selection. An image that does not fit it is let in unchecked."
group: Does it pass?
order: 42
expect:
  - {request: 0, policy: signed-images, rule: ours, outcome: applies, status: unknown, decision: unknown}
