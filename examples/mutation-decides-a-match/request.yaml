# It has no `tier` label. Give it `tier: db`, and it gets in.
apiVersion: v1
kind: Service
metadata:
  name: storefront
  namespace: shop
  labels:
    app: storefront
spec:
  selector:
    app: storefront
  ports:
    - port: 80
