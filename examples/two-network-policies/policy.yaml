apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: require-owner
spec:
  rules:
    - name: any-group
      match:
        any:
          - resources:
              kinds: [NetworkPolicy]
              operations: [CREATE, UPDATE]
      validate:
        failureAction: Enforce
        message: An owner label is required.
        pattern:
          metadata:
            labels:
              owner: "?*"
    - name: kubernetes-only
      match:
        any:
          - resources:
              kinds: [networking.k8s.io/v1/NetworkPolicy]
              operations: [CREATE, UPDATE]
      validate:
        failureAction: Enforce
        message: An owner label is required.
        pattern:
          metadata:
            labels:
              owner: "?*"
