apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: no-root
spec:
  rules:
    - name: non-root
      match:
        any:
          - resources:
              kinds: [Pod]
              operations: [CREATE, UPDATE]
      validate:
        failureAction: Enforce
        message: Do not run as root.
        pattern:
          spec:
            containers:
              - =(securityContext):
                  runAsNonRoot: true
