operation: DELETE
object:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: settings
    namespace: team-a
