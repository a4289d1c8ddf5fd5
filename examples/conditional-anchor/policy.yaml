apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: databases
spec:
  rules:
    - name: memory-limit
      match:
        any:
          - resources:
              kinds: [Pod]
              operations: [CREATE, UPDATE]
      validate:
        failureAction: Enforce
        message: A database needs a memory limit.
        pattern:
          spec:
            containers:
              - (image): "postgres:*"
                resources:
                  limits:
                    memory: "?*"
