operation: CREATE
object:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: web-settings
    namespace: team-b
