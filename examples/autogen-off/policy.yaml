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
    - name: owner
      match:
        any:
          - resources:
              kinds: [Pod]
              operations: [CREATE, UPDATE]
              selector:
                matchLabels:
                  tier: critical
      validate:
        failureAction: Enforce
        message: An owner label is required.
        pattern:
          metadata:
            labels:
              owner: "?*"
