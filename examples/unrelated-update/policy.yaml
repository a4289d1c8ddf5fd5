apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: no-new-claims
spec:
  rules:
    - name: no-operations
      match:
        any:
          - resources:
              kinds: [PersistentVolumeClaim]
      validate:
        failureAction: Enforce
        message: Ask the storage team for a volume.
        deny: {}
    - name: create-only
      match:
        any:
          - resources:
              kinds: [PersistentVolumeClaim]
              operations: [CREATE]
      validate:
        failureAction: Enforce
        message: Ask the storage team for a volume.
        deny: {}
