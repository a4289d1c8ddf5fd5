apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: protect-critical
spec:
  rules:
    - name: owner
      match:
        any:
          - resources:
              kinds: [Service]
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
