title: A missing label blocks the request
lesson: In CEL a missing key is an error, so the API server refuses every Service without an `env` label.
group: CEL policies
order: 910
expect:
  - {request: 0, policy: owners-in-production, rule: "", outcome: error}
