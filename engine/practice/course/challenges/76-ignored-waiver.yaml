title: The waiver that nobody reads
topic: enabling-exceptions
level: medium
goal: The exception should let the Deployment `legacy` in `shop`, and its Pods, use the tag `latest`. It installs, and both are still denied. Repair it, and leave the policy as it is. The Helm values under Cluster are not yours to change.
cluster: |
  features:
    policyExceptions:
      enabled: true
      namespace: waivers
common: {body: pin-images, namespace: shop, match: {any: [{resources: {kinds: [Pod]}}]}}
start:
- {}
- |
  apiVersion: kyverno.io/v2
  kind: PolicyException
  metadata:
    name: legacy-images
    namespace: shop
  spec:
    exceptions:
    - policyName: pin-images
      ruleNames: [no-latest-tag]
    match:
      any:
      - resources:
          kinds: [Deployment, Pod]
          namespaces: [shop]
          names: [legacy, "legacy-*"]
hints:
- Three things are wrong. The first is where the exception is kept.
- The policy is a `Policy`, so `policyName` needs its namespace too.
- A Deployment is checked by `autogen-no-latest-tag`.
moral: An exception that is in the wrong place, or names the wrong thing, installs all the same. Test each one with a request that needs it.
requests:
- {do: CREATE Deployment shop/legacy, image: "nginx:latest", want: excepted allowed}
- {do: CREATE Pod shop/legacy-7d9c-x2k4p, by: kube-system/replicaset-controller, image: "nginx:latest", want: excepted allowed}
- {do: CREATE Deployment shop/web, image: "nginx:latest", want: denied}
- {do: CREATE Pod shop/web-5f6b-m8q2z, by: kube-system/replicaset-controller, image: "nginx:latest", want: denied}
solution:
- {}
- |
  apiVersion: kyverno.io/v2
  kind: PolicyException
  metadata:
    name: legacy-images
    namespace: waivers
  spec:
    exceptions:
    - policyName: shop/pin-images
      ruleNames: [no-latest-tag, autogen-no-latest-tag]
    match:
      any:
      - resources:
          kinds: [Deployment, Pod]
          namespaces: [shop]
          names: [legacy, "legacy-*"]
cheats:
- {failureAction: Audit}
- - {}
  - |
    apiVersion: kyverno.io/v2
    kind: PolicyException
    metadata: {name: legacy-images, namespace: waivers}
    spec:
      exceptions: [{policyName: pin-images, ruleNames: ["*"]}]
      match: {any: [{resources: {kinds: [Deployment, Pod], names: ["legacy*"]}}]}
- - {}
  - |
    apiVersion: kyverno.io/v2
    kind: PolicyException
    metadata: {name: legacy-images, namespace: waivers}
    spec:
      exceptions: [{policyName: shop/pin-images, ruleNames: ["*"]}]
      match: {any: [{resources: {kinds: [Deployment, Pod]}}]}
