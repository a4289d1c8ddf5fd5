apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: require-owner
spec:
  background: false
  rules:
    - name: owner
      match:
        any:
          - resources:
              kinds: [Deployment]
              operations: [CREATE, UPDATE]
      exclude:
        any:
          - subjects:
              - kind: Group
                name: system:serviceaccounts:monitoring
      validate:
        failureAction: Enforce
        message: An owner label is required.
        pattern:
          metadata:
            labels:
              owner: "?*"
