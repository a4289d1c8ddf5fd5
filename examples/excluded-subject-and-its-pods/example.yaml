title: An excluded ServiceAccount's Pods are not excluded
lesson: The ServiceAccount creates the Deployment, but a controller creates its Pods, and that one is not excluded.
group: Who is asking
order: 16
expect:
  - {request: 0, policy: pin-images, rule: autogen-no-latest, outcome: excluded}
  - {request: 1, policy: pin-images, rule: no-latest, outcome: applies}
