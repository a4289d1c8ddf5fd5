apiVersion: v1
kind: ConfigMap
metadata:
  name: routes
  namespace: shop
data:
  newest: checkout
