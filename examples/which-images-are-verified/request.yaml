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
        image: ghcr.io/acme/web:1.4
      - name: proxy
        image: acme/proxy:2.0
