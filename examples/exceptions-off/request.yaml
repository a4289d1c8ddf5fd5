operation: CREATE
object:
  apiVersion: v1
  kind: Service
  metadata:
    name: gateway
    namespace: edge
  spec:
    type: LoadBalancer
    ports:
      - port: 443
