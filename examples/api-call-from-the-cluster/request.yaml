operation: CREATE
object:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: banners
    namespace: shop
