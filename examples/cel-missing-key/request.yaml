apiVersion: v1
kind: Service
metadata:
  name: preview
  namespace: sandbox
  labels:
    app: preview
