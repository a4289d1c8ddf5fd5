title: Autogen moves the name too
lesson: For a Deployment, autogen moves `object.metadata.name` to the Pod template, which has no name. `request.name` works for both.
group: CEL policies
order: 930
expect:
  - {request: 0, policy: no-host-network, rule: "", outcome: error}
  - {request: 1, policy: no-host-network, rule: "", outcome: applies}
