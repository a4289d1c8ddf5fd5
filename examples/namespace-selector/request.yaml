operation: CREATE
object:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: settings
    namespace: shop
---
operation: CREATE
object:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: settings
    namespace: sandbox
    labels: {env: prod}
