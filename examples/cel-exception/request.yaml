apiVersion: apps/v1
kind: Deployment
metadata:
  name: writer
  namespace: shop
spec:
  replicas: 1
