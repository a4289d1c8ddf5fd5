title: A Pod rule covers Deployments
lesson: Kyverno generates rules for Pod controllers, and moves the paths in their preconditions to the Pod template.
group: Autogen, exceptions and scans
order: 27
expect:
  - {request: 0, policy: pin-images, rule: autogen-no-latest, outcome: applies}
  - {request: 0, policy: pin-images, rule: no-latest, outcome: not-matched}
