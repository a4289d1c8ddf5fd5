apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: tag
spec:
  rules:
    - name: add-tier
      match:
        any:
          - resources:
              kinds: [Service]
      mutate:
        patchStrategicMerge:
          metadata:
            labels:
              +(tier): web
---
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: guard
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
                  tier: web
      validate:
        failureAction: Enforce
        message: A Service of the web tier needs an owner.
        pattern:
          metadata:
            labels:
              owner: "?*"
