operation: CREATE
object:
  apiVersion: v1
  kind: Service
  metadata:
    name: web
    namespace: shop
  spec:
    type: NodePort
    ports:
      - port: 80
