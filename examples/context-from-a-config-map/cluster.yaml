apiVersion: v1
kind: ConfigMap
metadata:
  name: exemptions
  namespace: platform
data:
  namespaces: sandbox,training
