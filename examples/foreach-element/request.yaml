operation: CREATE
object:
  apiVersion: v1
  kind: Service
  metadata:
    name: web
    namespace: shop
  spec:
    ports:
      - name: https
        port: 443
      - name: http
        port: 80
