title: Two requesters, no cluster
topic: test-inputs
level: hard
goal: "Write the whole test. In the cluster, the ConfigMap `limits` holds `replicas: \"5\"`. Check both sides of that limit for a developer, and that the platform team may go past it."
hints:
- "Start with `apiVersion: cli.kyverno.io/v1alpha1`, `kind: Test`, `policies`, `resources` and `results`."
- "The CLI cannot read the ConfigMap. Under `values`, give `globalValues` the key `limits.data.replicas`."
- "A test has one `userinfo`. Write a second test in the same file, after `---`."
moral: Test each limit from both sides, and each exemption with someone who has it and someone who does not.
scenario:
  policy:
    name: replica-cap
    rule: within-limit
    background: false
    match: {any: [{resources: {kinds: [Deployment]}}]}
    context: [{name: limits, configMap: {name: limits, namespace: platform}}]
    preconditions: {all: [{key: [platform-team], operator: AllNotIn, value: "{{ request.userInfo.groups }}"}]}
    validate:
      failureAction: Enforce
      message: That is more replicas than the limit.
      deny: {conditions: {any: [{key: "{{ request.object.spec.replicas }}", operator: GreaterThan, value: "{{ to_number(limits.data.replicas) }}"}]}}
  requests:
  - {do: CREATE Deployment shop/five, replicas: 5}
  - {do: CREATE Deployment shop/six, replicas: 6}
test:
  files:
  - name: developer.yaml
    text: |
      apiVersion: cli.kyverno.io/v1alpha1
      kind: UserInfo
      userInfo:
        username: dana
        groups: [developers]
  - name: platform.yaml
    text: |
      apiVersion: cli.kyverno.io/v1alpha1
      kind: UserInfo
      userInfo:
        username: goran
        groups: [platform-team]
  start: |
    # Write the test here.
  solution: |
    apiVersion: cli.kyverno.io/v1alpha1
    kind: Test
    metadata:
      name: as-a-developer
    policies: [policy.yaml]
    resources: [resources.yaml]
    userinfo: developer.yaml
    values:
      globalValues:
        limits.data.replicas: "5"
    results:
    - policy: replica-cap
      rule: within-limit
      kind: Deployment
      resources: [five]
      result: pass
    - policy: replica-cap
      rule: within-limit
      kind: Deployment
      resources: [six]
      result: fail
    ---
    apiVersion: cli.kyverno.io/v1alpha1
    kind: Test
    metadata:
      name: as-the-platform-team
    policies: [policy.yaml]
    resources: [resources.yaml]
    userinfo: platform.yaml
    results:
    - policy: replica-cap
      rule: within-limit
      kind: Deployment
      resources: [six]
      result: skip
  faults:
  - {when: the limit itself is refused, replace: GreaterThan, with: GreaterThanOrEquals}
  - {when: one replica too many is let through, replace: "to_number(limits.data.replicas)", with: "add(to_number(limits.data.replicas), `1`)"}
  - {when: developers are let off too, replace: "[platform-team]", with: "[platform-team, developers]"}
  - {when: the platform team is no longer let off, replace: "[platform-team]", with: "[platform]"}
  cheats:
  - |
    {apiVersion: cli.kyverno.io/v1alpha1, kind: Test, policies: [policy.yaml], resources: [resources.yaml], userinfo: developer.yaml,
      values: {globalValues: {limits.data.replicas: "5"}}, results: [
      {policy: replica-cap, rule: within-limit, resources: [five], result: pass},
      {policy: replica-cap, rule: within-limit, resources: [six], result: fail}]}
