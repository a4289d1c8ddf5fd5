operation: UPDATE
object:
  apiVersion: v1
  kind: Service
  metadata:
    name: checkout
    namespace: shop
    labels: {app: checkout}
oldObject:
  apiVersion: v1
  kind: Service
  metadata:
    name: checkout
    namespace: shop
    labels: {app: checkout, tier: critical}
