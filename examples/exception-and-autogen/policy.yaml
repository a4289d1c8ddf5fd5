apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: pin-images
spec:
  rules:
    - name: no-latest
      match:
        any:
          - resources:
              kinds: [Pod]
              operations: [CREATE, UPDATE]
      validate:
        failureAction: Enforce
        message: Images need a tag other than latest.
        pattern:
          spec:
            containers:
              - image: "!*:latest"
---
apiVersion: kyverno.io/v2
kind: PolicyException
metadata:
  name: legacy-app
  namespace: team-a
spec:
  exceptions:
    - policyName: pin-images
      ruleNames: [no-latest]
  match:
    any:
      - resources:
          kinds: [Pod, Deployment]
          names: ["legacy*"]
