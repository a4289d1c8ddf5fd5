apiVersion: apps/v1
kind: Deployment
metadata:
  name: nightly-export
  namespace: shop
  labels:
    tier: batch
spec:
  replicas: 1
