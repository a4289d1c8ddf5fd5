apiVersion: v1
kind: ConfigMap
metadata:
  name: limits
  namespace: platform
data:
  class: standard
