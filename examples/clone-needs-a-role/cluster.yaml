apiVersion: v1
kind: Secret
metadata:
  name: registry
  namespace: platform
type: Opaque
