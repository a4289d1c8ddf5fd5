apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: protect-secrets
spec:
  background: false
  rules:
    - name: no-deletion
      match:
        any:
          - resources:
              kinds: [Secret]
              operations: [DELETE]
      exclude:
        any:
          - clusterRoles: [cluster-admin]
      validate:
        failureAction: Enforce
        message: Only an admin deletes a Secret.
        deny: {}
