apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: require-owner
spec:
  rules:
    - name: either
      match:
        any:
          - resources:
              kinds: [ConfigMap]
              namespaces: ["prod-*"]
          - resources:
              kinds: [ConfigMap]
              names: ["db-*"]
      validate:
        failureAction: Enforce
        message: An owner label is required.
        pattern:
          metadata:
            labels:
              owner: "?*"
    - name: both
      match:
        all:
          - resources:
              kinds: [ConfigMap]
              namespaces: ["prod-*"]
          - resources:
              kinds: [ConfigMap]
              names: ["db-*"]
      validate:
        failureAction: Enforce
        message: An owner label is required.
        pattern:
          metadata:
            labels:
              owner: "?*"
