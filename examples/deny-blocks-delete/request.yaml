operation: DELETE
object:
  apiVersion: v1
  kind: Service
  metadata:
    name: legacy
    namespace: team-a
  spec:
    type: LoadBalancer
