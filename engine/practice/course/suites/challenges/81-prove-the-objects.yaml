title: Prove what it writes
topic: test-inputs
level: medium
goal: One policy labels a new Namespace, and another gives it a quota. Write the results. They must check what each rule produces for `shop`, and that each leaves `legacy` alone.
hints:
- Each rule needs results of its own. Both are about the Namespaces, which are what triggers them.
- "`pass` alone does not look at the object. Add `patchedResources` for one rule, and `generatedResource` for the other."
- "`legacy` has a tier already, and the precondition is false for it. Both are a `skip`."
moral: For a mutate or generate rule, `pass` says only that it did something. The expected object says what.
scenario:
  policy: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: tiers
    spec:
      rules:
      - name: default-tier
        match:
          any:
          - resources:
              kinds: [Namespace]
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                +(tier): standard
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: quotas
    spec:
      rules:
      - name: add-quota
        match:
          any:
          - resources:
              kinds: [Namespace]
        preconditions:
          all:
          - key: "{{ request.object.metadata.labels.tier || '' }}"
            operator: NotEquals
            value: unlimited
        generate:
          apiVersion: v1
          kind: ResourceQuota
          name: default-quota
          namespace: "{{ request.object.metadata.name }}"
          data:
            spec:
              hard: {pods: "20"}
  requests:
  - {do: CREATE Namespace shop}
  - {do: CREATE Namespace legacy, labels: {tier: unlimited}}
test:
  files:
  - name: labelled.yaml
    text: |
      apiVersion: v1
      kind: Namespace
      metadata:
        name: shop
        labels: {tier: standard}
  - name: quota.yaml
    text: |
      apiVersion: v1
      kind: ResourceQuota
      metadata:
        name: default-quota
        namespace: shop
      spec:
        hard: {pods: "20"}
  start: |
    apiVersion: cli.kyverno.io/v1alpha1
    kind: Test
    metadata:
      name: onboarding
    policies: [policy.yaml]
    resources: [resources.yaml]
    results:
  solution: |
    apiVersion: cli.kyverno.io/v1alpha1
    kind: Test
    metadata:
      name: onboarding
    policies: [policy.yaml]
    resources: [resources.yaml]
    results:
    - policy: tiers
      rule: default-tier
      kind: Namespace
      resources: [shop]
      patchedResources: labelled.yaml
      result: pass
    - policy: tiers
      rule: default-tier
      kind: Namespace
      resources: [legacy]
      result: skip
    - policy: quotas
      rule: add-quota
      kind: Namespace
      resources: [shop]
      generatedResource: quota.yaml
      result: pass
    - policy: quotas
      rule: add-quota
      kind: Namespace
      resources: [legacy]
      result: skip
  faults:
  - {when: a new Namespace gets the wrong tier, replace: standard, with: premium}
  - {when: the quota is ten times too large, replace: '"20"', with: '"200"'}
  - {when: a Namespace's own tier is overwritten, replace: "+(tier)", with: tier}
  - {when: an unlimited Namespace gets a quota, replace: "value: unlimited", with: "value: Unlimited"}
  cheats:
  - |
    {apiVersion: cli.kyverno.io/v1alpha1, kind: Test, policies: [policy.yaml], resources: [resources.yaml], results: [
      {policy: tiers, rule: default-tier, resources: [shop], result: pass},
      {policy: tiers, rule: default-tier, resources: [legacy], result: skip},
      {policy: quotas, rule: add-quota, resources: [shop], result: pass},
      {policy: quotas, rule: add-quota, resources: [legacy], result: skip}]}
