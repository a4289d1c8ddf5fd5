apiVersion: kyverno.io/v1
kind: Policy
metadata:
  name: require-owner
  namespace: team-a
spec:
  rules:
    - name: owner
      match:
        any:
          - resources:
              kinds: [ConfigMap]
              operations: [CREATE, UPDATE]
      validate:
        failureAction: Enforce
        message: An owner label is required.
        pattern:
          metadata:
            labels:
              owner: "?*"
