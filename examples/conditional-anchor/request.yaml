operation: CREATE
object:
  apiVersion: v1
  kind: Pod
  metadata:
    name: orders
    namespace: shop
  spec:
    containers:
      - name: db
        image: docker.io/postgres:17
