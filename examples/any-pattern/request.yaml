operation: CREATE
object:
  apiVersion: v1
  kind: Service
  metadata:
    name: web
    namespace: shop
    labels:
      team: growth
  spec:
    ports:
      - port: 80
