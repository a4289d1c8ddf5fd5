apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: watch-events
spec:
  rules:
    - name: owner
      match:
        any:
          - resources:
              kinds: [Event]
              operations: [CREATE, UPDATE]
      validate:
        failureAction: Audit
        message: An owner label is required.
        pattern:
          metadata:
            labels:
              owner: "?*"
