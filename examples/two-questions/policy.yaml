apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: guard
spec:
  rules:
    - name: internal
      match:
        any:
          - resources:
              kinds: [Service]
              operations: [CREATE, UPDATE]
      exclude:
        any:
          - resources:
              namespaces: [sandbox]
      validate:
        failureAction: Enforce
        message: Keep Services internal.
        pattern:
          spec:
            type: ClusterIP
