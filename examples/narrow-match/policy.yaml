apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: require-owner
spec:
  rules:
    - name: narrow
      match:
        any:
          - resources:
              kinds: [Deployment]
              namespaces: [team-a, team-b]
              operations: [CREATE, UPDATE]
      validate:
        failureAction: Enforce
        message: An owner label is required.
        pattern:
          metadata:
            labels:
              owner: "?*"
    - name: broad
      match:
        any:
          - resources:
              kinds: [Deployment]
              operations: [CREATE, UPDATE]
      exclude:
        any:
          - resources:
              namespaces: [sandbox]
      validate:
        failureAction: Enforce
        message: An owner label is required.
        pattern:
          metadata:
            labels:
              owner: "?*"
