operation: CREATE
userInfo:
  username: alice
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: grafana
    namespace: monitoring
  spec:
    replicas: 3
    template:
      spec:
        containers:
          - {name: app, image: "registry.example.com/web:1.4"}
---
operation: CREATE
userInfo:
  username: system:serviceaccount:monitoring:operator
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: shop
  spec:
    replicas: 3
    template:
      spec:
        containers:
          - {name: app, image: "registry.example.com/web:1.4"}
