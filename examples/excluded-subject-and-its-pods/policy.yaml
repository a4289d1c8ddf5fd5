apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: pin-images
spec:
  background: false
  rules:
    - name: no-latest
      match:
        any:
          - resources:
              kinds: [Pod]
              operations: [CREATE, UPDATE]
      exclude:
        any:
          - subjects:
              - kind: ServiceAccount
                namespace: ci
                name: deployer
      validate:
        failureAction: Enforce
        message: Images need a tag other than latest.
        pattern:
          spec:
            containers:
              - image: "!*:latest"
