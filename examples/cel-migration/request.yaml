apiVersion: v1
kind: ConfigMap
metadata:
  name: draft-prices
  namespace: shop
---
operation: DELETE
object:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: prices
    namespace: shop
