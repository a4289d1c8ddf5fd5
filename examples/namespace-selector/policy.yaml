apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: require-owner
spec:
  rules:
    - name: production
      match:
        any:
          - resources:
              kinds: [ConfigMap]
              operations: [CREATE, UPDATE]
              namespaceSelector:
                matchLabels:
                  env: prod
      validate:
        failureAction: Enforce
        message: An owner label is required.
        pattern:
          metadata:
            labels:
              owner: "?*"
