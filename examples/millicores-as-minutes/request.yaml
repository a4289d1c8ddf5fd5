operation: CREATE
object:
  apiVersion: v1
  kind: ResourceQuota
  metadata:
    name: small
    namespace: team-a
  spec:
    hard:
      cpu: 500m
