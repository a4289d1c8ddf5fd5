operation: CREATE
object:
  apiVersion: v1
  kind: Service
  metadata:
    name: demo
    namespace: sandbox
