# It has no `tier` label, so the variable is an error.
operation: CREATE
object:
  apiVersion: v1
  kind: Service
  metadata:
    name: web
    namespace: shop
  spec:
    ports:
      - port: 80
