title: The test that cannot fail
topic: test-file
level: easy
goal: This test has passed ever since a rule was renamed, whatever anyone did to the policy. Repair and complete it, so that it checks each Service of `resources.yaml`.
hints:
- Read the column REASON. `Excluded` means that nothing was compared.
- Compare the `rule` of each result with the name in the policy.
- "A Service that the rule leaves out needs a row too. Expect `skip`, which fails once the rule takes it."
moral: A green test proves little until you have seen it go red. Break the policy on purpose once, and look for `Excluded`.
scenario:
  policy:
    name: private-services
    rule: only-cluster-ip
    match: {any: [{resources: {kinds: [Service]}}]}
    exclude: {any: [{resources: {namespaces: [edge]}}]}
    validate: {failureAction: Enforce, message: Services are reached through the gateway., pattern: {spec: {type: "!LoadBalancer & !NodePort"}}}
  requests:
  - {do: CREATE Service shop/cart, type: ClusterIP}
  - {do: CREATE Service shop/web, type: LoadBalancer}
  - {do: CREATE Service shop/admin, type: NodePort}
  - {do: CREATE Service edge/gateway, type: LoadBalancer}
test:
  start: |
    apiVersion: cli.kyverno.io/v1alpha1
    kind: Test
    metadata:
      name: private-services
    policies: [policy.yaml]
    resources: [resources.yaml]
    results:
    - policy: private-services
      rule: no-load-balancers
      kind: Service
      resources: [cart, admin]
      result: pass
    - policy: private-services
      rule: no-load-balancers
      kind: Service
      resources: [web]
      result: fail
  solution: |
    apiVersion: cli.kyverno.io/v1alpha1
    kind: Test
    metadata:
      name: private-services
    policies: [policy.yaml]
    resources: [resources.yaml]
    results:
    - policy: private-services
      rule: only-cluster-ip
      kind: Service
      resources: [cart]
      result: pass
    - policy: private-services
      rule: only-cluster-ip
      kind: Service
      resources: [web, admin]
      result: fail
    - policy: private-services
      rule: only-cluster-ip
      kind: Service
      resources: [gateway]
      result: skip
  faults:
  - {when: the rule lets a LoadBalancer through, replace: "!LoadBalancer", with: "!Loadbalancer"}
  - {when: the rule lets a NodePort through, replace: "!NodePort", with: "!Nodeport"}
  - {when: the rule refuses every Service, replace: "!NodePort", with: NodePort}
  - {when: the namespace `edge` is no longer let off, replace: "[edge]", with: "[edges]"}
  cheats:
  - |
    {apiVersion: cli.kyverno.io/v1alpha1, kind: Test, policies: [policy.yaml], resources: [resources.yaml], results: [
      {policy: private-services, rule: only-cluster-ip, resources: [cart], result: pass},
      {policy: private-services, rule: only-cluster-ip, resources: [web, admin], result: fail}]}
