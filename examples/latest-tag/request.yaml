operation: CREATE
object:
  apiVersion: v1
  kind: Pod
  metadata:
    name: web
    namespace: shop
  spec:
    containers:
      - name: app
        image: nginx:latest
      - name: cache
        image: redis:7.4
      - name: logs
        image: fluent-bit
