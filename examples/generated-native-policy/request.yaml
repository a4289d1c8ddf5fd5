operation: CREATE
object:
  apiVersion: v1
  kind: Service
  metadata:
    name: web
    namespace: kube-system
  spec:
    type: LoadBalancer
    ports:
      - port: 80
