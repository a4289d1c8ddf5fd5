apiVersion: v1
kind: ConfigMap
metadata:
  name: db-settings
  namespace: team-a
