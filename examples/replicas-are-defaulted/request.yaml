# It gives no `replicas`. Add `replicas: 3` under `spec`, and it is denied.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: storefront
  namespace: shop
spec:
  selector:
    matchLabels:
      app: storefront
  template:
    metadata:
      labels:
        app: storefront
    spec:
      containers:
        - name: app
          image: registry.example.com/storefront:1.4
