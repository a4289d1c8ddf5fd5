operation: CREATE
object:
  apiVersion: v1
  kind: Service
  metadata:
    name: web
    namespace: team-a
  spec:
    type: LoadBalancer
